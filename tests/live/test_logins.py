"""Every transport and login, each with right, wrong and missing credentials."""

import json
import shutil
import ssl
import tempfile
import time
import unittest
from pathlib import Path

import hive
from client_certificates import ClientCertificates
from hivelab import hivetune
from hivelab.secure import PROTECTIONS, USER, secured
from hivelab.warehouse import Warehouse, site_file
from proxy import terminator

EVERYWHERE = ["framed", "compact", "framed+compact", "tls", "selfsigned", *PROTECTIONS]
FROM_4 = ["password", "password+tls", "http", "jwt", "jwt+tls", "kerberos-conf+tls"]
# Without --full, each mode runs on one release.
USUAL = {
    "1.2": ["kerberos"],
    "2.1": ["kerberos-conf"],
    "2.3": ["framed", "selfsigned"],
    "3.1": ["compact", "tls", "kerberos-int"],
    "4.0": ["password", "http", "jwt+tls", "kerberos-conf+tls"],
}


def totals(printed):
    return [[it[key] for key in ("name", "rows", "partitions")] for it in json.loads(printed)["tables"]]


class Logins(unittest.TestCase):
    def test_every_mode(self):
        # Derby serves one process, so the other metastore gets a copy.
        warehouse = Warehouse(hive.line, "secure")
        warehouse.wipe()
        shutil.copytree(hive.warehouse.dir / "db", warehouse.dir / "db", ignore=shutil.ignore_patterns("*.lck"))
        (warehouse.dir / "has-schema").touch()
        self.expected = totals(hive.output("audit", "shop", "--format=json"))
        is_full = hive.is_full and hive.warehouse.release.is_mirrored  # the older metastores have no TLS
        for modes in EVERYWHERE + FROM_4 * (hive.line == "4.0") if is_full else USUAL[hive.line]:
            with self.subTest(modes), secured(warehouse, modes) as self.setup:
                self.check_success()
                for mode in modes.split("+"):
                    getattr(self, f"check_{mode.split('-')[0]}")(modes)

    def run_with(self, *args, settings=None, variables=None, uri=None, flags=None):
        """As a user does it: a site file in HIVE_CONF_DIR. A value of None leaves a key or a variable out."""
        setup = self.setup
        site = {"hive.metastore.uris": uri or setup.uri(), **setup.settings, **(settings or {})}
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "hive-site.xml").write_text(site_file({key: it for key, it in site.items() if it}))
            given = {"HIVE_CONF_DIR": folder, **setup.variables, **(variables or {})}
            flags = setup.flags if flags is None else flags
            done = hivetune.run(*args, *flags, "-v", variables={name: it for name, it in given.items() if it})
        for secret in [*setup.secrets, "FAKE-VALUE"]:
            self.assertNotIn(secret, done.stdout + done.stderr)
        return done

    def check_success(self, **changes):
        done = self.run_with("audit", "shop", "--format=json", "--fail-on=never", **changes)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(totals(done.stdout), self.expected)
        self.assertEqual(self.run_with("snapshot", "shop", "-o-", **changes).returncode, 0)

    def check_error(self, message, **changes):
        done = self.run_with("describe", "shop.orders", **changes)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn(message, done.stderr)

    def check_framed(self, _):
        key = "hive.metastore.thrift.framed.transport.enabled"
        self.check_error(f"needs {key}=true", settings={key: None})
        self.check_error("takes no login", flags=["--user=etl"], variables={"HIVETUNE_PASSWORD": "FAKE-VALUE"})
        self.check_client_certificates("thrift")

    def check_compact(self, _):
        key = "hive.metastore.thrift.compact.protocol.enabled"
        self.check_error(f"needs {key}=true", settings={key: None})
        self.check_error("does not speak TLS", settings={"hive.metastore.use.SSL": "true"})

    def check_tls(self, _):
        folder, path, password = self.setup.dir, "hive.metastore.truststore.path", "hive.metastore.truststore.password"
        self.check_success(settings={path: str(folder / "trust.p12")})
        self.check_success(settings={path: None}, flags=[*self.setup.flags, "--ca-file", folder / "ca.pem"])
        self.check_error("password is wrong", settings={password: "FAKE-VALUE"})
        self.check_error("give its authority's certificate", settings={path: None})
        self.check_error("host name that the certificate holds", uri=self.setup.uri("127.0.0.1"))
        self.check_error(
            "TLS", settings={"hive.metastore.use.SSL": None}, uri=self.setup.uri().replace("https", "http")
        )

    def check_selfsigned(self, _):
        self.check_error("or the server's own", flags=[])
        self.check_error("host name that the certificate holds", uri=self.setup.uri("127.0.0.1"))

    def check_kerberos(self, modes):
        folder, principal = self.setup.dir, "hive.metastore.kerberos.principal"
        self.check_success(
            variables={"KRB5CCNAME": f"FILE:{folder}/new", "KRB5_CLIENT_KTNAME": folder / "client.keytab"}
        )
        self.check_error("you have no Kerberos ticket", variables={"KRB5CCNAME": f"FILE:{folder}/none"})
        self.check_error("does not know nobody/localhost", settings={principal: "nobody/_HOST"})
        self.check_error("refused a Kerberos ticket", settings={principal: "other/_HOST"})
        by_address = self.setup.uri("127.0.0.1")  # its canonical name is localhost
        if "tls" not in modes:
            self.check_success(uri=by_address)
            self.check_success(uri=by_address, flags=["--hive-version=3.1"])
            self.check_error("does not know hive/127.0.0.1", uri=by_address, flags=["--hive-version=4.0"])
        self.check_error("wants Kerberos", settings={"hive.metastore.sasl.enabled": None})
        self.setup.tool("kinit", "-k", "-t", folder / "client.keytab", "-l", "1s", "-c", f"FILE:{folder}/short", USER)
        time.sleep(2)
        self.check_error("ticket has expired", variables={"KRB5CCNAME": f"FILE:{folder}/short"})
        # Inside TLS the server offers no layer of its own.
        offered = "authentication" if "tls" in modes else PROTECTIONS[modes]
        self.check_success(settings={"hadoop.rpc.protection": offered})
        other = "integrity" if offered == "privacy" else "privacy"
        self.check_error(f"offers only the protection `{offered}`", settings={"hadoop.rpc.protection": other})

    def check_password(self, _):
        stored = self.setup.dir / "password"
        stored.write_text(self.setup.variables["HIVETUNE_PASSWORD"] + "\r\n")
        self.check_success(variables={"HIVETUNE_PASSWORD": None, "HIVETUNE_PASSWORD_FILE": stored})
        self.check_error("refused the password", variables={"HIVETUNE_PASSWORD": "FAKE-VALUE"})
        self.check_error("give it in HIVETUNE_PASSWORD", variables={"HIVETUNE_PASSWORD": None})
        self.check_error("wants a password", variables={"HIVETUNE_PASSWORD": None}, flags=[])

    def check_http(self, _):
        plain = self.setup.uri().replace("http", "thrift")
        self.check_success(uri=plain, settings={"metastore.client.thrift.transport.mode": "http"})
        self.check_error("speaks HTTP", uri=plain)
        self.check_error("usually /metastore", uri=f"{self.setup.uri()}/other")
        self.check_client_certificates("https")

    def check_client_certificates(self, scheme):
        """The metastore cannot demand one, so a proxy does."""
        files = ClientCertificates(self.setup)
        variables = {"HIVETUNE_KEYSTORE_PASSWORD": files.password}
        for version in (ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3):
            with terminator(self.setup.port, files.demanding(version)) as port:
                way = {"uri": f"{scheme}://localhost:{port}", "variables": variables}
                for names in (["rsa.pem", "rsa.key"], ["ec.pem", "ec.key"], ["rsa.p12"], ["ec.jks"]):
                    self.check_success(**way, flags=files.flags(*names))
                self.check_error("wants a client certificate", **way, flags=files.flags())
                self.check_error("refused the client certificate", **way, flags=files.flags("own.pem", "own.key"))
        self.check_error("does not fit", **way, flags=files.flags("rsa.pem", "ec.key"))
        self.check_error("key is encrypted", **way, flags=files.flags("rsa.pem", "locked.key"))
        variables["HIVETUNE_KEYSTORE_PASSWORD"] = "FAKE-VALUE"
        for name in ("rsa.p12", "ec.jks"):
            self.check_error("password is wrong", **way, flags=files.flags(name))

    def check_jwt(self, _):
        self.check_error("refused the token", variables={"HIVETUNE_TOKEN": self.setup.token(seconds=-3600)})
        self.check_error("refused the token", variables={"HIVETUNE_TOKEN": "FAKE-VALUE"})
        self.check_error("wants a token", variables={"HIVETUNE_TOKEN": None})
