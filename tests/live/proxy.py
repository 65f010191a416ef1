"""Stands between hivetune and the real metastore, to make faults happen at a chosen request."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


def copy(source, target, allow=lambda _: True):
    with suppress(OSError):
        while (data := source.recv(1 << 20)) and allow(data):
            target.sendall(data)
    for end in (source, target):
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)


@contextmanager
def proxy(port, allow):
    """Yields a URI. `allow` sees each request before the metastore does, and ends the connection by returning False."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
                threading.Thread(target=copy, args=(server, self.request), daemon=True).start()
                copy(self.request, server, allow)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as listener:
        listener.daemon_threads = True
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        try:
            yield f"thrift://127.0.0.1:{listener.server_address[1]}"
        finally:
            listener.shutdown()
