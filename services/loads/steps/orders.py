"""The orders of a dataset in Kinfold's own columns and units."""

from datetime import timedelta

import polars as pl

from ....core.errors import InputError, unknown
from ....core.phrases import plural
from ....core.settings.loads import MEASURES, LoadsSettings
from ....sources.tables.names import names_an_order
from ....storage import Store
from ...intake.queries.items import column_types
from ..queries import order_columns
from .files import as_key, as_text
from .headers import scale

MOST_ORDERS = 500_000
_MOMENTS = ("available", "window_start", "deadline")
_FIGURES = MEASURES | {"service": "service_minutes"}
_MOST_SERVICE = 525_600


def read_orders(store: Store, settings: LoadsSettings) -> pl.DataFrame:
    """One row an order, in order of `item_id`.

    `origin`, `destination`, each also with `_key`, `_latitude` and `_longitude`; the sizes of `MEASURES`;
    `available`, `deadline`, `kind`, `apart` (the values of `separate_by`), `window_start`,
    `service_minutes`, and the `reason`, if any, why it cannot be planned.
    """
    named = _named_columns(store, settings)
    item_ids, cells = order_columns(store, list(named.values()))
    if len(item_ids) > MOST_ORDERS:
        raise InputError(f"Loads are formed of at most {MOST_ORDERS:,} orders. Keep the open ones only.")
    given = dict(zip(named, cells, strict=True))

    def column(role: str, dtype: type[pl.DataType] | pl.DataType, default: str | None = None) -> pl.Series:
        return given[role] if role in given else pl.repeat(default, len(item_ids), dtype=dtype, eager=True)

    orders = {"item_id": item_ids, "kind": as_key(column("kind", pl.String))}
    for end in ("origin", "destination"):
        orders[end] = as_text(column(end, pl.String, settings.depot))
        orders[f"{end}_key"] = as_key(orders[end])
        for axis in ("latitude", "longitude"):
            orders[f"{end}_{axis}"] = column(f"{end}_{axis}", pl.Float64).cast(pl.Float64)
    for measure, name in MEASURES.items():
        factor = scale(measure, named.get(measure, ""), getattr(settings, f"{measure}_unit", None))
        orders[name] = column(measure, pl.Float64).cast(pl.Float64) * factor
    for moment in ("available", "deadline"):
        orders[moment] = column(moment, pl.Datetime("us")).cast(pl.Datetime("us"))
    if "deadline" in given and given["deadline"].dtype == pl.Date:
        orders["deadline"] += timedelta(days=1, seconds=-1)
    apart = [as_key(cells).fill_null("") for role, cells in given.items() if role.startswith("separate_by")]
    minutes = scale("time", named.get("service", ""), settings.service_unit)
    return (
        pl.DataFrame(orders)
        .with_columns(
            apart=pl.concat_str([pl.lit(""), *map(pl.lit, apart)], separator="\n"),
            window_start=column("window_start", pl.Datetime("us")).cast(pl.Datetime("us")),
            service_minutes=column("service", pl.Float64).cast(pl.Float64) * minutes,
        )
        .with_columns(reason=_gap(named, settings))
    )


def count_orders(store: Store, item_ids: pl.Series) -> str:
    """`9 orders`, or `9 items of 2 orders (Order_ID)` where a row is only a part of the user's order."""
    names = [name for name in column_types(store) if names_an_order(name)]
    all_ids, columns = order_columns(store, names)
    for name, cells in zip(names, columns, strict=True):
        if cells.drop_nulls().is_duplicated().any():
            own = cells.filter(all_ids.is_in(item_ids.implode()))
            orders = own.drop_nulls().n_unique() + own.null_count()
            return f"{plural(len(item_ids), 'item')} of {plural(orders, 'order')} ({name})"
    return plural(len(item_ids), "order")


def _named_columns(store: Store, settings: LoadsSettings) -> dict[str, str]:
    """The column of each role that the settings fill, checked against the dataset."""
    roles = ["origin", "destination", *MEASURES, *_MOMENTS, "service", "kind"]
    named = {role: name for role in roles if (name := getattr(settings, role))}
    for end, pair in [
        ("origin", settings.origin_coordinates),
        ("destination", settings.destination_coordinates),
    ]:
        named |= zip([f"{end}_latitude", f"{end}_longitude"], pair or (), strict=False)
    named |= {f"separate_by {number}": name for number, name in enumerate(settings.separate_by, 1)}
    types = column_types(store)
    if not types:
        raise InputError("Loads are formed of a table of orders. Take the loads table out of kinfold.toml.")
    for role, name in named.items():
        if name not in types:
            raise InputError(f"Loads, {role}: {unknown('column', name, types)}")
        is_figure = role in _FIGURES or role.endswith("itude")
        wanted = "number" if is_figure else "date" if role in _MOMENTS else None
        if wanted and types[name] != wanted and order_columns(store, [name])[1][0].count():
            raise InputError(
                f"Loads, {role}: the column {name!r} does not hold {wanted}s. "
                f"Choose another, or set its type to {wanted} in ingest.types."
            )
    return named


def _gap(named: dict[str, str], settings: LoadsSettings) -> pl.Expr:
    """Why an order cannot be planned as it is written. An empty cell that may be empty means that it has no
    such limit."""
    optional = ["deadline", "kind", "service", "separate_by", *["window_start"] * bool(settings.available)]
    reasons = [pl.lit(None, pl.String)]
    for role, name in named.items():
        cell = pl.col(_FIGURES.get(role, role))
        if role.split()[0] not in optional and not (settings.distances and role.endswith("itude")):
            reasons.append(pl.when(cell.is_null()).then(pl.lit(f"Its {name} is empty.")))
        if role in _FIGURES:
            reasons.append(pl.when(cell < 0).then(pl.lit(f"Its {name} is negative.")))
    for flaw, reason in [
        (pl.col("service_minutes") > _MOST_SERVICE, f"Its {settings.service} is more than a year."),
        (
            pl.col("window_start") > pl.col("deadline"),
            f"Its {settings.window_start} is after its {settings.deadline}.",
        ),
    ]:
        reasons.append(pl.when(flaw).then(pl.lit(reason)))
    return pl.coalesce(reasons)
