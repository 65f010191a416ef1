"""Client certificates as OpenSSL and keytool make them, and the TLS of a server that demands one."""

import ssl

CURVE = ("ec", "-pkeyopt", "ec_paramgen_curve:P-256")


class ClientCertificates:
    """`rsa`, `ec` and the server's `localhost` are from the authority `ca`, and `own` is self-signed."""

    def __init__(self, setup):
        self.dir, self.tool, self.password = setup.dir / "clients", setup.tool, setup.secret()
        self.dir.mkdir()
        for name in ("ca", "own"):
            self.request(name, CURVE, "-x509", "-out", self.dir / f"{name}.pem")
        (self.dir / "names").write_text("subjectAltName=DNS:localhost")
        self.issue("localhost", CURVE, "-extfile", self.dir / "names")
        self.issue("rsa", ["rsa:2048"])
        self.issue("ec", CURVE)
        lock = ("-passout", f"pass:{self.password}")
        self.tool("openssl", "pkey", "-in", self.dir / "rsa.key", "-aes256", *lock, "-out", self.dir / "locked.key")
        for name in ("rsa", "ec"):
            pair = ("-in", self.dir / f"{name}.pem", "-inkey", self.dir / f"{name}.key")
            self.tool("openssl", "pkcs12", "-export", *pair, *lock, "-out", self.dir / f"{name}.p12")
        source = ("-srckeystore", self.dir / "ec.p12", "-srcstorepass", self.password)
        target = ("-destkeystore", self.dir / "ec.jks", "-deststorepass", self.password, "-deststoretype", "JKS")
        self.tool("keytool", "-importkeystore", *source, *target)
        setup.secrets += [(self.dir / f"{name}.key").read_text().splitlines()[2] for name in ("rsa", "ec")]

    def request(self, name, kind, *more):
        key = ("-newkey", *kind, "-nodes", "-keyout", self.dir / f"{name}.key")
        return self.tool("openssl", "req", *key, "-subj", f"/CN={name}", *more)

    def issue(self, name, kind, *more):
        signer = ("-CA", self.dir / "ca.pem", "-CAkey", self.dir / "ca.key", "-CAcreateserial")
        request = self.request(name, kind)
        self.tool("openssl", "x509", "-req", *signer, *more, "-out", self.dir / f"{name}.pem", stdin=request)

    def demanding(self, version):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.dir / "localhost.pem", self.dir / "localhost.key")
        context.load_verify_locations(self.dir / "ca.pem")
        context.verify_mode, context.maximum_version = ssl.CERT_REQUIRED, version
        return context

    def flags(self, *names):
        flags = ("--ca-file", "--cert-file", "--key-file")
        return [f"{flag}={self.dir / name}" for flag, name in zip(flags, ["ca.pem", *names], strict=False)]
