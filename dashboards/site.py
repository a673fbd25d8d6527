"""What all requests to one dashboard share."""

import json
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment, FileSystemLoader

from ..flows.launcher import Launcher
from ..storage import Workspace
from ..storage.kept_results import KeptResults
from . import formats
from .guard import Guard

if TYPE_CHECKING:
    from ..services.ask import Facilitator


@dataclass
class Site:
    workspace: Workspace
    guard: Guard
    launcher: Launcher
    prefect_ui: str = ""
    long_queries: dict[str, str] = field(default_factory=dict)

    @cached_property
    def searched(self) -> KeptResults:
        return KeptResults(self.workspace)

    @cached_property
    def facilitator(self) -> "Facilitator":
        from ..services.ask import Facilitator

        return Facilitator(self.workspace)


@cache
def html() -> Environment:
    loader = FileSystemLoader(Path(__file__).with_name("html"))
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {
        "plain": formats.plain,
        "exact": formats.exact,
        "percent": formats.percent,
        "for_page": formats.for_page,
        "as_json": lambda value: json.dumps(value, default=str),
        "from_json": json.loads,
    }
    return environment


def warm_up() -> None:
    """Loads what first requests would wait a second for, while the user is still opening the browser."""
    for name in html().list_templates():
        html().get_template(name)
    from ..services.ask.grammar.language import parse

    parse("How many orders weigh over 5 kg?")
