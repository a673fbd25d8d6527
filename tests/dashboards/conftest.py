import shutil
from types import SimpleNamespace

import httpx
import pytest

from kinfold.dashboards.app import dashboard_server
from kinfold.storage import Workspace
from kinfold.storage.password import read_password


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
