"""Real servers on loopback, with made-up credentials: PostgreSQL, and SeaweedFS for S3."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.processes import eventually, free_port

PASSWORD = "dummy/pass word&7"
KEY, SECRET = "DUMMYKEYID", "dummy-s3-secret-9"


def _program(name, *also):
    if found := shutil.which(name) or next(iter(also), None):
        return Path(found).resolve()
    stop = pytest.fail if os.environ.get("KINFOLD_TEST_SERVERS") else pytest.skip
    return stop(f"{name} is not installed. `.ci/run` shows how to install it.")


@contextmanager
def _running(words, stop=signal.SIGKILL, **options):
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    try:
        yield
    finally:
        process.send_signal(stop)
        process.wait()


class Postgres:
    def __init__(self, port):
        self.port = port
        self.uri = f"postgresql://analyst:{quote(PASSWORD, safe='')}@127.0.0.1:{port}/postgres"

    def address(self, port=None):
        return f"postgresql://analyst@127.0.0.1:{port or self.port}/postgres"

    def execute(self, *statements):
        from adbc_driver_postgresql import dbapi

        with dbapi.connect(self.uri, autocommit=True) as connection, connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def replace(self, table, rows):
        from adbc_driver_postgresql import dbapi

        with dbapi.connect(self.uri, autocommit=True) as connection, connection.cursor() as cursor:
            cursor.adbc_ingest(table, rows.to_arrow(), mode="replace")


@contextmanager
def postgres_server():
    from adbc_driver_postgresql import dbapi

    initdb = _program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")))
    with tempfile.TemporaryDirectory() as folder:
        owner = {"user": "postgres", "cwd": folder} if os.geteuid() == 0 else {}  # It refuses to run as root.
        (password := Path(folder, "password")).write_text(PASSWORD)
        for path in (folder, password) if owner else ():
            shutil.chown(path, "postgres")
        options = ["-U", "analyst", "-A", "scram-sha-256", "--pwfile", password, "-E", "UTF8", "--no-locale"]
        subprocess.run(
            [initdb, "-D", f"{folder}/data", "-N", *options], check=True, capture_output=True, **owner
        )
        server = Postgres(free_port())
        where = ["-D", f"{folder}/data", "-h", "127.0.0.1", "-p", str(server.port), "-k", "", "-F"]
        with _running([initdb.with_name("postgres"), *where], signal.SIGQUIT, **owner):

            def answers():
                with suppress(dbapi.Error):
                    return server.execute("SELECT 1")

            eventually(answers)
            yield server


class S3:
    def __init__(self, port):
        from s3fs import S3FileSystem

        from kinfold.sources.connectors.bucket import offline_session

        self.port = port
        self.files = S3FileSystem(
            key=KEY,
            secret=SECRET,
            endpoint_url=self.endpoint(),
            session=offline_session(),
            use_listings_cache=False,
        )

    def endpoint(self, port=None):
        return f"http://127.0.0.1:{port or self.port}"


def _accepts(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def s3_server():
    """It has one bucket, `data`."""
    weed = _program("weed")
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        identity = {"name": "analyst", "credentials": [{"accessKey": KEY, "secretKey": SECRET}]}
        Path(folder, "s3.json").write_text(json.dumps({"identities": [identity | {"actions": ["Admin"]}]}))
        parts = [
            f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
        ]
        with ExitStack() as held:
            listeners = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in parts]
            ports = {part: each.getsockname()[1] for part, each in zip(parts, listeners, strict=True)}
        options = ports | {
            "dir": folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "s3.ip.bind": "127.0.0.1",
        }
        options |= {"s3": "true", "s3.config": f"{folder}/s3.json", "s3.port.iceberg": 0}
        options |= {
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 16,
            "master.raftHashicorp": "true",
        }
        options |= {f"{part}.localSocket": f"{folder}/{part}.sock" for part in ("filer", "s3")}
        stack.enter_context(
            _running([weed, "server", *(f"-{k}={v}" for k, v in options.items())], cwd=folder)
        )
        eventually(lambda: _accepts(ports["s3.port"]))
        server = S3(ports["s3.port"])
        server.files.mkdir("data")
        yield server


class Relay:
    """Passes connections on. `sent` is what clients sent; past `allowance` bytes back, it hangs up."""

    def __init__(self, port):
        self._listener, self._target = socket.create_server(("127.0.0.1", 0)), port
        self.port, self.sent, self.allowance = self._listener.getsockname()[1], bytearray(), float("inf")
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, server = (
                    self._listener.accept()[0],
                    socket.create_connection(("127.0.0.1", self._target)),
                )
                for ends in ((client, server, False), (server, client, True)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, target, is_answer):
        with suppress(OSError):
            while data := source.recv(4096):
                if not is_answer:
                    self.sent += data
                elif (allowance := self.allowance - len(data)) < 0:
                    break
                else:
                    self.allowance = allowance
                target.sendall(data)
        for end in (source, target):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        source.close()


@contextmanager
def inbox():
    """A server for alerts. It has `messages`, an Apprise `url`, and the `status` with which it answers."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if server.status == 200:
                server.messages.append(message)
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.messages, server.status = [], 200
        server.url = f"json://127.0.0.1:{server.server_port}/dummy-hook-token"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def files_with(workspace, *secrets):
    """The workspace's files that hold any of these, as written or as in an address."""
    spellings = [form.encode() for secret in secrets for form in (secret, quote(secret, safe=""))]
    files = (path for path in workspace.root.rglob("*") if path.is_file())
    return [path.name for path in files if any(map(path.read_bytes().__contains__, spellings))]
