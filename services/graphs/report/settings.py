"""The end of the report's methods: the columns left out and the settings that shaped the result."""

import json
from collections.abc import Iterator

from ....core.phrases import listed
from ....storage import Store, Workspace
from ...writers.report import Block, ReportTable, Text

_COLUMNS = ("target", "group", "time")
_SECTIONS = ("derived", "ingest", "describe", "cluster", "rules", "graph")
_LEFT_OUT = {
    "ignored": "Left out of the analysis on request",
    "identifier": "Left out as identifiers",
    "constant": "Left out for having one value",
    "empty": "Left out for being empty",
}


def chosen_settings(workspace: Workspace, store: Store) -> Iterator[Block]:
    roles = store.rows("SELECT name, role FROM store.columns WHERE dataset = $dataset ORDER BY position")
    for role, opening in _LEFT_OUT.items():
        if names := [name for name, own in roles if own == role]:
            yield Text(f"{opening}: {listed(names, len(names))}.")
    settings = workspace.settings(store.dataset)
    if asked := settings.graph.min_sensitivity:
        yield Text(f"The graph was trained for a sensitivity of at least {asked * 100:g}%.")
    chosen = settings.model_dump(mode="json", exclude_defaults=True)
    values = {name: chosen[name] for name in _COLUMNS if name in chosen}
    values |= {f"{part}.{name}": value for part in _SECTIONS for name, value in chosen.get(part, {}).items()}
    if values:
        rows = [(name, json.dumps(value, ensure_ascii=False)) for name, value in values.items()]
        yield ReportTable("The settings that differ from the defaults", ["Setting", "Value"], rows)
    if workspace.settings_file.path.stat().st_mtime > workspace.results_path.stat().st_mtime:
        yield Text("The settings were edited after the last run, so they may not be those used.", warns=True)
