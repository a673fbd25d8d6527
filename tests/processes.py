"""Kinfold and Prefect as users start them: real processes, on loopback."""

import json
import os
import queue
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from kinfold.services.demo.contracts import generate_contracts
from kinfold.storage.password import read_password

BIN = Path(sys.executable).parent


def environment(**extra):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PREFECT", "KINFOLD", "DO_NOT_TRACK"))
    }
    return inherited | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | extra


def command(workspace, *words):
    return [BIN / "kinfold", *map(str, words), "--workspace", workspace.root]


def kinfold(workspace, *words, **variables):
    return subprocess.run(
        command(workspace, *words), env=environment(**variables), capture_output=True, text=True, timeout=300
    )


def query(workspace, sql):
    if not workspace.results_path.exists():
        return []
    with closing(workspace.open_results()) as results:
        return results.execute(sql).fetchall()


def write_contracts(folder, count, **options):
    folder.mkdir(exist_ok=True)
    contracts = list(generate_contracts(count, **options))
    for contract in contracts:
        if not (folder / contract.name).exists():
            (draft := folder.parent / "draft").write_text(contract.text, encoding="utf-8")
            draft.replace(folder / contract.name)
    return contracts


def eventually(condition, seconds=150):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if found := condition():
                return found
        time.sleep(0.2)
    pytest.fail(f"Still not so after {seconds} s.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Background:
    def __init__(self, words, env, cwd=None):
        self.process = subprocess.Popen(
            words, env=env, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.lines, self._fresh = [], queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line)
            self._fresh.put(line)
        self._fresh.put(None)

    def wait_for(self, text):
        while (line := self._fresh.get(timeout=150)) is not None:
            if text in line:
                return line
        pytest.fail(f"It ended without saying {text!r}:\n{''.join(self.lines)}")

    def descendants(self):
        return (
            psutil.Process(self.process.pid).children(recursive=True) if self.process.poll() is None else []
        )


@contextmanager
def background(words, env=None, cwd=None):
    started = Background(words, env or environment(), cwd)
    try:
        yield started
    finally:
        for process in [*started.descendants(), started.process]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        started.process.wait()


class PrefectApi:
    def __init__(self, address, workspace=None):
        self.address = address
        auth = tuple(read_password(workspace).split(":", 1)) if workspace else None
        self.client = httpx.Client(base_url=f"{address}/api", auth=auth, timeout=30, trust_env=False)

    def post(self, path, body=None):
        def attempt():
            token = self.client.get("/csrf-token", params={"client": "test"})
            headers = {"Prefect-Csrf-Token": token.json().get("token", ""), "Prefect-Csrf-Client": "test"}
            answer = self.client.post(path, json=body or {}, headers=headers)
            return 503 not in (token.status_code, answer.status_code) and answer  # Prefect's SQLite was busy.

        return eventually(attempt).raise_for_status().json()

    def deployments(self):
        return {found["name"]: found for found in self.post("/deployments/filter")}

    def start(self, deployment, **parameters):
        deployment_id = self.deployments()[deployment]["id"]
        return self.post(f"/deployments/{deployment_id}/create_flow_run", {"parameters": parameters})["id"]

    def state(self, flow_run_id):
        return eventually(lambda: self.client.get(f"/flow_runs/{flow_run_id}").json().get("state_type"))

    def outcome(self, flow_run_id):
        eventually(lambda: self.state(flow_run_id) in ("COMPLETED", "FAILED", "CRASHED"))
        return self.state(flow_run_id)

    def of_run(self, kind, flow_run_id):
        return self.post(f"/{kind}/filter", {"flow_runs": {"id": {"any_": [flow_run_id]}}})


@contextmanager
def browser_page(**options):
    """A page in headless Chromium; `page.outside` lists the refused requests to other hosts."""
    if not (
        chromium := shutil.which("chromium")
        or shutil.which("chromium-browser")
        or shutil.which("google-chrome")
    ):
        pytest.skip("Chromium is not installed, so the browser tests are skipped.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(**options)
        page.set_default_timeout(90_000)
        page.outside = []
        page.route(
            lambda url: not url.startswith("http://127.0.0.1:"),
            lambda route: (page.outside.append(route.request.url), route.abort()),
        )
        yield page


def watch_network(folder):
    """Variables under which every Python process notes and refuses any address beyond loopback."""
    folder.mkdir()
    log = folder / "outside.log"
    log.touch()
    (folder / "sitecustomize.py").write_text(f"""
import sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.bind"):
        host = arguments[1][0] if isinstance(arguments[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    host = host.decode() if isinstance(host, bytes) else host
    if host not in (None, "127.0.0.1", "::1", "localhost"):
        with open({json.dumps(str(log))}, "a") as file:
            print(event, host, file=file)
        raise OSError("only loopback is available")

sys.addaudithook(watch)
""")
    return {"PYTHONPATH": str(folder)}, log
