import shutil
from types import SimpleNamespace

import httpx
import polars as pl
import pytest

from kinfold.dashboards.app import dashboard_server
from kinfold.services.demo.datasets import install_demo
from kinfold.storage import Workspace
from kinfold.storage.password import read_password
from kinfold.tasks.chain import run_chain

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="session")
def analysed(tmp_path_factory):
    """The demo, and two datasets in which every name and text is markup."""
    workspace = Workspace(tmp_path_factory.mktemp("analysed"))
    install_demo(workspace)
    (folder := workspace.root / "markup").mkdir()
    for index, path in enumerate(sorted(workspace.resolve("demo/contracts").iterdir())[:24:2]):
        text = (
            path.read_text()
            .replace("POLICY", MARKUP)
            .replace("premium", f"{MARKUP} premium", 1 + index % 5 // 4)
        )
        (folder / f"{MARKUP}{index}.txt").write_text(text)
    table = {f"{MARKUP}\"'$dataset": [f"{MARKUP}{row % 2}" for row in range(80)], "=1+1": ["=A1", "@B2"] * 40}
    pl.DataFrame(table | {"size": [row % 2 * 50 + row % 7 for row in range(80)]}).write_csv(
        workspace.root / "markup.csv"
    )
    workspace.settings_file.update("markup_documents", {"path": "markup"})
    workspace.settings_file.update("markup table", {"path": "markup.csv", "target": "=1+1"})
    for name in workspace.datasets():
        run_chain(workspace, name)
    return workspace


@pytest.fixture
def site(analysed, tmp_path):
    """A dashboard over a copy of that workspace, and a client that has logged in."""
    workspace = Workspace(shutil.copytree(analysed.root, tmp_path / "copy"))
    with (
        dashboard_server(workspace, 0) as served,
        httpx.Client(base_url=served.address, trust_env=False, timeout=60) as client,
    ):
        client.post("/login", data={"password": read_password(workspace)})
        yield SimpleNamespace(workspace=workspace, client=client, **served._asdict())
