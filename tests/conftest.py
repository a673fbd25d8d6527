import pytest

from kinfold.storage import Workspace
from kinfold.tasks.chain import RunOptions, run_chain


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
    """analyse(path, {"target": "class", "rules.x": 1}, until="rules"); call it again for a rerun."""

    def run(path, settings=None, *, until="graph", force=()):
        workspace.settings_file.update("sample", {"path": str(path), **(settings or {})})
        return Analysis(workspace, run_chain(workspace, "sample", RunOptions(force=force), until=until))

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
