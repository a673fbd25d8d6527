"""The demo's supply agreements, which show an amendment, a playbook and a taught provision."""

from pathlib import Path

import yaml

from ...storage import Workspace
from ..provisions.actions import teach
from .contracts import MARK
from .datasets import check_free

NAME, _FOLDER, _PLAYBOOK = "demo_supply", "demo/supply", "demo/supply-playbook.yaml"


def install_supply(workspace: Workspace) -> str:
    """As `install_demo`, it leaves what is there already."""
    check_free(workspace, NAME, _FOLDER)
    wording = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    if not (folder := workspace.resolve(_FOLDER)).exists():
        folder.mkdir(parents=True)
        for name, slots in wording["agreements"].items():
            (folder / name).write_text(wording["agreement"].format(**slots, mark=MARK), encoding="utf-8")
        for name, text in wording["amendment"].items():
            (folder / name).write_text(text.format(mark=MARK), encoding="utf-8")
    if not (playbook := workspace.resolve(_PLAYBOOK)).exists():
        playbook.write_text(wording["playbook"], encoding="utf-8")
    if NAME not in workspace.settings_file.written():
        workspace.settings_file.update(NAME, {"path": _FOLDER, "synthetic": True, "playbook": _PLAYBOOK})
        for provision, examples in wording["examples"].items():
            teach(workspace, NAME, provision, [(text, "yes") for text in examples])
    return NAME
