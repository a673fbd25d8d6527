"""The `kinfold` command: gathers the commands, and turns errors into one line and an exit code."""

import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from ..core.errors import KinfoldError
from ..flows.garbage_collection import rare_garbage_collection
from . import commands
from .faults import is_interrupt, system_fault
from .printing import note

_FIRST = ("demo", "run", "status", "dashboard", "serve", "sql", "search", "ask", "report", "export")
_LAST = ("edit", "ontology", "loads", "deployments", "remove")


class _InOrderOfUse(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [*_FIRST, *sorted(set(self.commands) - {*_FIRST, *_LAST}), *_LAST]


def build_app() -> typer.Typer:
    app = typer.Typer(
        name="kinfold",
        cls=_InOrderOfUse,
        help="Find the clusters, templates, rules and decision graph in contracts or a table. "
        "Start with: kinfold demo",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(import_module(f"{commands.__name__}.{module.name}").app)
    return app


def run_command(words: Sequence[str]) -> int:
    """Runs one command line, and returns its exit code."""
    try:
        build_app()(args=list(words), prog_name="kinfold")
    except SystemExit as ending:
        return int(ending.code or 0)
    except KinfoldError as error:
        note(f"Error: {error}")
        return error.exit_code
    except OSError as error:
        if "Broken pipe" not in str(error):  # A reader such as `head` has had enough.
            note(f"Error: {system_fault(error)}")
        return 1
    except RuntimeError as error:
        if not is_interrupt(error):
            raise
        return 130
    return 0


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        getattr(stream, "reconfigure")(encoding="utf-8", errors="replace")  # noqa: B009
    with rare_garbage_collection():
        sys.exit(run_command(sys.argv[1:]))
