"""Writes the references of commands, settings and views from the code: `python -m docs.reference`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import typer

from kinfold.cli.main import build_app
from kinfold.core.settings import DatasetSettings
from kinfold.core.settings.section import Section
from kinfold.core.settings.shared import AskSettings, SearchSettings
from kinfold.core.settings.validation import table_model
from kinfold.storage.views import views

_MADE = "<!-- Written by `python -m docs.reference`; change the code, not this page. -->"
_SHARED = ("workspace", "dataset", "help")

_COMMANDS = """\
Each command takes `--workspace FOLDER` (or `KINFOLD_WORKSPACE`; by default `./kinfold-workspace`). One
that works on a single dataset takes `--dataset NAME`, which is needed only when there are several.
Results go to standard output, and progress to standard error. The exit code is 0 on success, 1 on
failure, 2 on bad usage or input, and 3 when a [check](checks.md) held new data back."""

_SETTINGS = """\
Settings live in the workspace's `kinfold.toml`. Only `path` is needed. `kinfold run --set
rules.most_relevant=10` writes one, and `--set rules.most_relevant=` takes it out. A changed setting
recomputes its stage and those that depend on it. An unknown key is refused by name.

```toml
[datasets.patients]
path = "/data/patients.xlsx"
target = "outcome"

[datasets.patients.rules]
most_relevant = 10
```"""

_VIEWS = """\
These views are in `results.duckdb`. Each also has a `dataset` column, and carries these texts as its
`COMMENT`s. A table's own rows are in `data.<dataset>`, under their own column names, with `item_id`.
[`history.<view>`](history.md) has the rows of earlier runs. The schemas `store`, `log` and `past` are
Kinfold's own, and may change. See [SQL recipes](recipes.md) for examples."""


def pages() -> dict[Path, str]:
    contents = {
        "commands": ["# Commands", _COMMANDS, *_commands(typer.main.get_command(build_app()), "kinfold")],
        "settings": [
            "# Settings",
            _SETTINGS,
            *_settings(DatasetSettings, "datasets.NAME"),
            *_settings(AskSettings, "ask"),
            *_settings(SearchSettings, "search"),
        ],
        "views": ["# Views", _VIEWS, *_views()],
    }
    return {
        Path(__file__).with_name(f"{name}.md"): "\n\n".join([_MADE, *parts]) + "\n"
        for name, parts in contents.items()
    }


def _commands(group: Any, prefix: str) -> Iterator[str]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, f"{prefix} {name}")
            continue
        own = [
            each for each in command.params if each.param_type_name == "argument" or each.name not in _SHARED
        ]
        arguments = [_spelt(each) for each in own if each.param_type_name == "argument"]
        yield f"## {' '.join([prefix, name, *arguments])}"
        yield command.help
        if rows := [(f"`{_spelt(each)}`", each.help) for each in own if each.help]:
            yield _table(("Takes", "Meaning"), rows)


def _spelt(parameter: Any) -> str:
    name = parameter.name.strip("_").upper()
    if parameter.param_type_name == "argument":
        return name if parameter.required else f"[{name}]"
    return ", ".join(parameter.opts) + ("" if parameter.is_flag else f" {parameter.metavar or name}")


def _settings(model: type[Section], table: str) -> Iterator[str]:
    rows, tables = [], []
    for name, field in model.model_fields.items():
        if inner := table_model(field.annotation):
            tables.append((inner, f"{table}.{name}"))
        if field.description:
            default = None if field.is_required() else field.get_default(call_default_factory=True)
            choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
            meaning = field.description + (f" One of: {', '.join(map(str, choices))}." if choices else "")
            rows.append(
                (
                    f"`{name}`",
                    "" if inner or default in (None, [], {}) else f"`{json.dumps(default, default=str)}`",
                    meaning,
                )
            )
    yield f"## [{table}]"
    yield _table(("Key", "Default", "Meaning"), rows)
    for inner, name in tables:
        yield from _settings(inner, name)


def _views() -> Iterator[str]:
    for name, view in sorted(views().items()):
        yield f"## {name}"
        yield view.about
        yield _table(
            ("Column", "Meaning"),
            [(f"`{key}`", text) for key, text in view.columns.items() if key != "dataset"],
        )


def _table(heads: tuple[str, ...], rows: list[Any]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(
        "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in line) + " |"
        for line in lines
    )


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
