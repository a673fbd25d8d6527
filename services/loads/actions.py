"""Proposing the `loads` settings from a table of orders and the files beside it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from ...core.errors import InputError
from ...core.phrases import listed
from ...core.settings import DatasetSettings
from ...core.settings.loads import MEASURES, MOST_KINDS, MOST_STOPS, Truck, as_truck
from ...sources.connectors import open_source
from ...sources.files import suffix
from ...sources.kinds import TABLE_ENDINGS
from ...sources.tables.records import Column
from ..intake.steps.records import read_untyped, typed_columns
from .steps import files
from .steps.files import Table, as_text, numeric
from .steps.headers import UNITS, likeliest, means, suggesting, unit_in, words

_EXAMPLE_FLEET = [
    {"name": "van", "weight_kg": 1200, "area_m2": 7, "volume_m3": 13, "pallets": 4, "cost_per_km": 0.7},
    {"name": "rigid", "weight_kg": 9000, "area_m2": 19, "volume_m3": 48, "pallets": 18, "cost_per_km": 1.1},
    {
        "name": "articulated",
        "weight_kg": 24000,
        "area_m2": 33,
        "volume_m3": 88,
        "pallets": 33,
        "cost_per_km": 1.5,
    },
]
_FILE_WORDS = {
    "fleet": {"fleet", "truck", "trucks", "vehicle", "vehicles", "lorries"},
    "distances": {"distance", "distances", "matrix", "mileage"},
    "places": {"places", "locations", "coordinates", "cities", "sites"},
}
_HARMLESS = {"non", "no", "none", "not", "n", "safe", "general", "normal", "nil", "0", "false"}
_LONGEST_KM = 20_000


@dataclass
class Proposal:
    """settings: the `loads` table. doubts: what the user should check, a sentence each.
    columns: the dataset's own `id` and `ignore`, where they should change.
    """

    settings: dict[str, Any]
    doubts: list[str] = field(default_factory=list)
    columns: dict[str, Any] = field(default_factory=dict)


def propose_loads(
    source: Path, dataset: DatasetSettings, given: dict[str, Any], resolve: Callable[[str], Path]
) -> Proposal:
    """Guesses every setting that is not `given`. A path that it finds is absolute."""
    table = read_untyped(open_source(source, dataset.ingest), dataset.ingest).table
    columns = typed_columns(table, dataset)
    orders = {column.name: column.values for column in columns}
    proposal = Proposal(dict(given))
    _propose_times(proposal, orders)
    _propose_roles(proposal, orders)
    _propose_units(proposal)
    _propose_mixing(proposal, orders)
    _propose_roads(proposal, orders, source, resolve)
    _propose_trips(proposal, _propose_fleet(proposal, source, resolve))
    _name_unused(proposal, orders, resolve)
    _propose_columns(proposal, dict(zip(table.columns, columns, strict=True)), dataset)
    return proposal


def _propose_columns(proposal: Proposal, columns: dict[str, Column], dataset: DatasetSettings) -> None:
    """A manifest needs each order's own name. Coordinates would only repeat the places, in every rule."""
    for name, column in columns.items():
        if column.role == "identifier" and column.values.drop_nulls().n_unique() == len(column.values):
            proposal.columns.setdefault("id", name)
    ends = (proposal.settings.get(f"{end}_coordinates") or () for end in ("origin", "destination"))
    if coordinates := [name for pair in ends for name in pair if name not in dataset.ignore]:
        proposal.columns["ignore"] = [*dataset.ignore, *coordinates]


def _propose_times(proposal: Proposal, orders: Table) -> None:
    """A window's start is never taken for a deadline, nor is the end of the time for picking up."""
    settings = proposal.settings
    dates = [name for name, cells in orders.items() if cells.dtype.is_temporal()]

    def take(role: str, name: str | None) -> None:
        if name and role not in settings:
            settings[role] = name

    def free(names: list[str]) -> list[str]:
        return [name for name in names if name not in settings.values()]

    arriving = [name for name in dates if not means("pickup", name)]
    starts = [name for name in arriving if means("opening", name) and not means("closing", name)]
    take("window_start", next((name for name in free(starts) if means("delivery", name)), None))
    ends = free([name for name in dates if name not in starts and (name in arriving or _is_due(name))])
    pairs = [name for name in ends if means("closing", name) and "window_start" in settings]
    take("deadline", likeliest("deadline", pairs) or likeliest("deadline", ends))
    take("available", likeliest("available", free([name for name in dates if not means("closing", name)])))
    if "deadline" in settings:
        take("window_start", next(iter(free(starts)), None))
    durations = [name for name in numeric(orders) if means("service", name) and means("duration", name)]
    durations = [name for name in durations if not means("opening", name) and not means("closing", name)]
    take("service", min(free(durations), key=lambda name: "delivery" in words(name), default=None))


def _is_due(name: str) -> bool:
    """As `order_due` and `ship_by` are, although they speak of the order's leaving."""
    return not {"deadline", "due", "by", "delivery", "required"}.isdisjoint(words(name))


def _propose_roles(proposal: Proposal, orders: Table) -> None:
    settings = proposal.settings
    figures = [name for name in numeric(orders) if name not in suggesting("cost", orders)]
    measured = [
        name
        for role in (*MEASURES, "latitude", "longitude", "cost")
        for name in suggesting(role, numeric(orders))
    ]
    worded = [name for name, cells in orders.items() if cells.dtype == pl.String]
    coded = [name for name, cells in orders.items() if cells.dtype.is_integer() and name not in measured]
    places = [
        name for name in worded + coded if not {"date", "time", "type", "days"}.intersection(words(name))
    ]
    wanted = {"origin": places, "destination": places} | dict.fromkeys(MEASURES, figures)
    for role, names in wanted.items():
        free = [name for name in names if name not in settings.values()]
        if (
            role not in settings
            and not (role == "origin" and "depot" in settings)
            and (name := likeliest(role, free))
        ):
            settings[role] = name
    for role, missing in [
        ("destination", "destination" not in settings),
        ("origin", not settings.keys() & {"origin", "depot"}),
        ("weight", not settings.keys() & MEASURES),
        ("available", "deadline" in settings and not settings.keys() & {"available", "window_start"}),
    ]:
        if missing:
            other = ", or the one place that orders leave from with --set depot=PLACE" * (role == "origin")
            raise InputError(
                f"No column looks like the {role}: {listed(list(orders), 15)}. "
                f"Name it with --set {role}=COLUMN{other}."
            )
    if "deadline" not in settings:
        proposal.doubts.append("No column looks like a deadline, so orders of any dates may share a truck.")
    elif orders.get(settings["deadline"], pl.Series()).dtype == pl.Date:
        proposal.doubts.append(
            f"{settings['deadline']} has no times, so an order is due by the end of that day."
        )


def _propose_units(proposal: Proposal) -> None:
    for measure, quantity in {
        "weight": "weight",
        "area": "area",
        "volume": "volume",
        "service": "time",
    }.items():
        if (name := proposal.settings.get(measure)) and f"{measure}_unit" not in proposal.settings:
            unit = proposal.settings[f"{measure}_unit"] = unit_in(quantity, name) or next(
                iter(UNITS[quantity])
            )
            if not unit_in(quantity, name):
                proposal.doubts.append(f"{name} states no unit; {unit} is a guess ({measure}_unit).")


def _propose_mixing(proposal: Proposal, orders: Table) -> None:
    settings = proposal.settings
    apart = suggesting("temperature", orders)[:1]
    if "never_together" in settings and "kind" in settings:
        pass
    elif name := settings.get("kind") or likeliest("kind", orders):
        kinds = as_text(orders.get(name, pl.Series())).drop_nulls().unique().sort()
        dangerous = [kind for kind in kinds if not _HARMLESS.intersection(words(kind)[:1])]
        if "never_together" in settings or 2 <= len(dangerous) <= MOST_KINDS:
            settings["kind"] = name
            settings.setdefault("never_together", [dangerous])
            proposal.doubts.append(f"Check never_together against your own rules for {name}.")
        else:
            apart.append(name)
    if apart and "separate_by" not in settings:
        settings["separate_by"] = apart
        proposal.doubts.append(f"Orders that differ in {listed(apart)} never share a truck (separate_by).")


def _beside(source: Path, key: str) -> str | None:
    """The table in the source's folder whose name says that it is the fleet, the distances or the places."""
    found = [
        path
        for path in sorted(source.parent.iterdir())
        if path != source
        and path.is_file()
        and not path.name.startswith(("~", "."))
        and suffix(path.name) in TABLE_ENDINGS
        and _FILE_WORDS[key].intersection(words(path.stem))
        and not {"order", "orders"}.intersection(words(path.stem))
    ]
    if len(found) > 1:
        raise InputError(
            f"Several files could be the {key}: {listed([p.name for p in found])}. Choose with --{key}."
        )
    return str(found[0]) if found else None


def _propose_roads(proposal: Proposal, orders: Table, source: Path, resolve: Callable[[str], Path]) -> None:
    settings = proposal.settings
    given = settings.keys() & {"distances", "places", "destination_coordinates"}
    if not given and (table := _beside(source, "distances")):
        settings["distances"] = table
    if given <= {"distances"}:
        starts = suggesting("origin", orders)
        start = files.coordinate_columns({name: orders[name] for name in starts})
        end = files.coordinate_columns({name: orders[name] for name in orders if name not in starts})
        if start and end:
            settings |= {"origin_coordinates": list(start), "destination_coordinates": list(end)}
        elif "distances" in settings:
            with suppress(InputError):  # It would only be for the map.
                if (table := _beside(source, "places")) and files.read_places(Path(table)).height:
                    settings["places"] = table
        elif table := _beside(source, "places"):
            settings["places"] = table
        else:
            raise InputError(
                "The orders have no coordinates for both ends. Give a table of from, to and distance with "
                "--distances FILE, or one of place, latitude and longitude with --places FILE."
            )
    if "distances" in settings and "distance_unit" not in settings:
        path = resolve(settings["distances"])
        table = files.read_table(path)
        columns = None if files.is_matrix(table) else files.distance_columns(table)
        unit = unit_in("distance", columns[2] if columns else next(iter(table)))
        if not unit:
            unit = "m" if (files.read_distances(path, "km")["km"] > _LONGEST_KM).any() else "km"
            proposal.doubts.append(f"{path.name} states no unit; {unit} is a guess (distance_unit).")
        settings["distance_unit"] = unit


def _propose_fleet(proposal: Proposal, source: Path, resolve: Callable[[str], Path]) -> list[Truck]:
    settings = proposal.settings
    fleet = settings["fleet"] = settings.get("fleet") or _beside(source, "fleet")
    if fleet is None:
        unused = [name for measure, name in MEASURES.items() if measure not in settings]
        settings["fleet"] = [
            {key: value for key, value in truck.items() if key not in unused} | {"speed_kmh": 60}
            for truck in _EXAMPLE_FLEET
        ]
        proposal.doubts.append("The fleet is only an example. Put in your own trucks, or give --fleet FILE.")
    elif isinstance(fleet, str):
        trucks = files.read_fleet(resolve(fleet))
        unlimited = [m for m, name in MEASURES.items() if not any(getattr(truck, name) for truck in trucks)]
        if not (settings.keys() & MEASURES) - set(unlimited):
            sizes = listed([name for measure, name in MEASURES.items() if measure in settings])
            raise InputError(
                f"The orders are measured in {sizes}, and the fleet is not. Add such a column to it."
            )
        for measure in unlimited:
            if name := settings.pop(measure, None):
                settings.pop(f"{measure}_unit", None)
                proposal.doubts.append(
                    f"{name} limits no load, because the fleet gives no {MEASURES[measure]}."
                )
        for name, assumed in [("speed_kmh", "60 km/h"), ("cost_per_km", "1 a kilometre")]:
            if any(name not in truck.model_fields_set for truck in trucks):
                proposal.doubts.append(f"The fleet has no {name} column, so {assumed} is assumed.")
        return trucks
    try:
        return [as_truck(truck) for truck in fleet or settings["fleet"] or ()]
    except (TypeError, ValueError) as error:
        raise InputError(f"The fleet is neither a file nor a list of trucks: {error}.") from None


def _propose_trips(proposal: Proposal, trucks: list[Truck]) -> None:
    """Where the files say how long deliveries take or how many trucks there are, that is what limits a route.
    Else nothing would, and a long haul seldom has more than three stops."""
    settings = proposal.settings
    is_own = any(truck.count is not None or truck.max_hours for truck in trucks)
    if "max_stops" not in settings:
        settings["max_stops"] = MOST_STOPS if is_own or settings.keys() & {"window_start", "service"} else 3
        if settings["max_stops"] == 3:
            proposal.doubts.append(
                "Nothing limits the length of a route, so 3 stops are assumed (max_stops)."
            )
    if any(truck.max_hours for truck in trucks):
        proposal.doubts.append("The longest shift limits each trip, and a truck may make several in a day.")
    settings.setdefault("stop_minutes", 0)
    if "returns" not in settings:
        settings["returns"] = is_own
        if is_own:
            proposal.doubts.append("The fleet has counts or shifts, so the way back is included (returns).")


def _name_unused(proposal: Proposal, orders: Table, resolve: Callable[[str], Path]) -> None:
    """A dispatcher must not believe that a plan keeps a rule which it has never heard of."""
    values = [value if isinstance(value, list) else [value] for value in proposal.settings.values()]
    used = {name for names in values for name in names if isinstance(name, str)}
    unused = {
        "orders": [
            name
            for name, cells in orders.items()
            if name not in used and (cells.dtype.is_temporal() or means("constraint", name))
        ]
    }
    if isinstance(fleet := proposal.settings["fleet"], str):
        unused["fleet"] = [
            name
            for name, cells in files.unused_fleet_columns(resolve(fleet)).items()
            if cells.dtype != pl.String or means("constraint", name)
        ]
        trucks = files.read_fleet(resolve(fleet))
        for measure, field_name in MEASURES.items():
            if measure not in proposal.settings and any(getattr(truck, field_name) for truck in trucks):
                proposal.doubts.append(
                    f"The fleet's {field_name} limits no load: the orders give no {measure}."
                )
    for table, names in unused.items():
        if names:
            proposal.doubts.append(
                f"Not used, though it may be a constraint of the {table}: {listed(names, len(names))}."
            )
