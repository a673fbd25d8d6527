"""What a dataset's own columns hold, in a few queries however many columns there are."""

from collections.abc import Mapping

import polars as pl

from ....storage.store import Store, quote


def known_values(store: Store, types: Mapping[str, str]) -> dict[str, pl.Series]:
    """The distinct values, in order, of each column of words or items; of any other, none, but their type."""
    known = store.frame(f"FROM {store.data_table} LIMIT 0").to_dict()
    worded = [name for name in types if types[name] == "category" and known[name].dtype == pl.String]
    if worded:
        cells = f"unnest(range({len(worded)})) AS place, unnest([{', '.join(map(quote, worded))}]) AS cell"
        for place, values in store.frame(
            f"SELECT place, list(cell ORDER BY cell) FROM (SELECT DISTINCT * FROM "
            f"(SELECT {cells} FROM {store.data_table}) WHERE cell IS NOT NULL) GROUP BY place"
        ).iter_rows():
            known[worded[place]] = pl.Series(values, dtype=pl.String)
    for name in (name for name in types if types[name] == "items"):
        items = f"SELECT DISTINCT unnest({quote(name)}) FROM {store.data_table} ORDER BY 1"
        known[name] = store.frame(items).to_series().drop_nulls()
    return known


def number_extents(store: Store, names: list[str]) -> dict[str, tuple[float, ...]]:
    """The least and the greatest value of each of these columns that has any."""
    ends = ", ".join(f"[min({name}), max({name})]::DOUBLE[]" for name in map(quote, names))
    (row,) = store.rows(f"SELECT {ends} FROM {store.data_table}") if names else [()]
    return {name: tuple(pair) for name, pair in zip(names, row, strict=True) if pair[0] is not None}
