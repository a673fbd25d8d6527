"""The deployments, defined once: `kinfold serve` applies them, and `prefect.yaml` is written from them."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import yaml

from ..core.errors import InputError
from ..core.hashing import fingerprint
from ..storage import Workspace
from .schedules import checked_schedules

FLOW_NAME = "kinfold"
ENTRYPOINT = "kinfold.flows.analyze.analyze"
ALL_DATASETS = "(all datasets)"
"""No dataset can have this name."""


class Deployment(NamedTuple):
    name: str
    description: str
    parameters: dict[str, str]
    schedules: list[dict[str, Any]]


def deployments(
    workspace: Workspace | None,
    scheduler: str = "",
    on_error: Callable[[InputError], None] | None = None,
    *,
    shared: bool,
) -> list[Deployment]:
    """One for all datasets, and one for each with its schedule.

    With `on_error`, a dataset whose schedule is wrong goes without one, and the others keep theirs.
    On a server that is `shared`, each name ends in that of the workspace, as one name is one deployment.
    """
    common = {"workspace": str(workspace.root)} if workspace else {}
    common |= {"scheduler": scheduler} if scheduler else {}
    found = [Deployment(ALL_DATASETS, "Runs each dataset of the workspace in turn.", common, [])]
    for name, written in workspace.settings_file.written().items() if workspace else ():
        try:
            schedule = checked_schedules(name, written)
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
            schedule = []
        found.append(
            Deployment(name, "Brings this dataset up to date.", {"dataset": name, **common}, schedule)
        )
    ending = f" in {_label(workspace)}" if workspace and shared else ""
    return [each._replace(name=each.name + ending) for each in found]


def prefect_yaml(workspace: Workspace | None, work_pool: str = FLOW_NAME, scheduler: str = "") -> str:
    entries = [
        {"entrypoint": ENTRYPOINT, **deployment._asdict(), "work_pool": {"name": work_pool}}
        for deployment in deployments(workspace, scheduler, shared=True)
    ]
    document = {"name": FLOW_NAME, "pull": [], "deployments": entries}
    heading = "# For `prefect deploy --all`. `kinfold deployments` prints one with your schedules.\n"
    return heading + yaml.safe_dump(document, sort_keys=False, allow_unicode=True)


def _label(workspace: Workspace) -> str:
    """The folder's name in letters that Prefect allows, and a mark that tells folders of one name apart."""
    words = re.findall(r"\w+", workspace.root.name)
    return "-".join([*words, fingerprint(str(workspace.root))[:6]])
