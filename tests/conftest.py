import os

import polars as pl
import pytest

from kinfold.services.demo.datasets import install_demo
from kinfold.storage import Workspace
from kinfold.tasks.chain import RunOptions, run_chain

MARKUP = "<img src=x onerror=alert(1)>"

# No test may use the credentials of whoever runs it, or look for any.
for variable in [name for name in os.environ if name.startswith(("AWS_", "PG", "KINFOLD_ALERTS"))]:
    del os.environ[variable]
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
os.environ |= dict.fromkeys(["AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG"], os.devnull)


class Analysis:
    """A workspace with one dataset, `sample`, after a run without Prefect."""

    def __init__(self, workspace, stages):
        self.workspace = workspace
        self.stages = stages

    def rows(self, sql, **given):
        with self.workspace.results("sample") as store:
            return store.rows(sql, **given)

    def frame(self, sql, **given):
        with self.workspace.results("sample") as store:
            return store.frame(sql, **given)

    def value(self, sql, **given):
        with self.workspace.results("sample") as store:
            return store.value(sql, **given)


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "workspace")


@pytest.fixture
def analyse(workspace):
    """analyse(path, {"target": "class", "rules.x": 1}, until="rules"); call it again for a rerun.

    It accepts whatever the checks find, unless it is given `accept=False`.
    """

    def run(path, settings=None, *, until="graph", force=(), accept=True):
        workspace.settings_file.update("sample", {"path": str(path), **(settings or {})})
        return Analysis(
            workspace,
            run_chain(workspace, "sample", RunOptions(force=force, accept_changes=accept), until=until),
        )

    return run


@pytest.fixture
def kinfold(workspace, capsys):
    """kinfold("sql", "FROM items") runs a command here, and gives its exit code, output and errors."""
    from kinfold.cli.main import run_command

    def run(*words):
        capsys.readouterr()
        code = run_command([*map(str, words), "--workspace", str(workspace.root)])
        return code, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def postgres():
    from tests.servers import postgres_server

    with postgres_server() as server:
        yield server


@pytest.fixture(scope="session")
def s3():
    from tests.servers import s3_server

    with s3_server() as server:
        yield server


@pytest.fixture(scope="session")
def forms():
    from tests.small_form import Forms

    return Forms()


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
