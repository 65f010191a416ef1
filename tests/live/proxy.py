"""Stands between hivetune and the real metastore, to make faults happen at a chosen request, or to end TLS."""

import select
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

    with serving(Handler) as own_port:
        yield f"thrift://127.0.0.1:{own_port}"


@contextmanager
def terminator(port, context):
    """Yields a port on which TLS ends as `context` says. One thread serves both ways, as a TLS socket requires."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with (
                suppress(OSError),
                context.wrap_socket(self.request, server_side=True) as client,
                socket.create_connection(("127.0.0.1", port)) as server,
            ):
                other = {client: server, server: client}
                while True:
                    source = select.select(other, [], [])[0][0]
                    if not (data := source.recv(1 << 20)):
                        return
                    other[source].sendall(data)

    with serving(Handler) as own_port:
        yield own_port


@contextmanager
def serving(handler):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as listener:
        listener.daemon_threads = True
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        try:
            yield listener.server_address[1]
        finally:
            listener.shutdown()
