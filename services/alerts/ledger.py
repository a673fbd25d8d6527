"""What each destination has been told. A file of its own, since it is written after a run has published."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ...core.hashing import fingerprint
from ...storage import Workspace
from ...storage.files import replacing


@dataclass
class Ledger:
    """sent: the keys of matters, by destination. faults: what kept the last run's alerts from going out."""

    sent: dict[str, list[str]] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


def ledger_path(workspace: Workspace, dataset: str) -> Path:
    return workspace.private / f"alerts-{fingerprint(dataset)[:16]}.json"


def load_ledger(workspace: Workspace, dataset: str) -> Ledger:
    with suppress(OSError, ValueError):
        return Ledger(**json.loads(ledger_path(workspace, dataset).read_bytes()))
    return Ledger()


def save_ledger(workspace: Workspace, dataset: str, ledger: Ledger) -> None:
    if ledger != load_ledger(workspace, dataset):
        with replacing(ledger_path(workspace, dataset)) as draft:
            draft.write_text(json.dumps(asdict(ledger)), encoding="utf-8")
