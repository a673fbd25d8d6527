"""The dashboard's queries. The fixed ones are in each feature's `pages.yaml`; those here depend on columns.

Each names its dataset, though ids are unique, so that one dataset's address never shows another's rows.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from ....storage.query import view_query
from ....storage.store import Store, literal, quote
from ....storage.views import views
from ...describe.queries.features import dataset_kind, id_column
from ...intake.queries.items import column_types

SORT_KEY = "{} (order)"
"""A query may give such a column, by which the one that it names is sorted first."""
_NAMED_BY_ID = {
    "item_id": ("item", "items", "item_id"),
    "cluster_id": ("cluster", "store.clusters", "cluster_id"),
    "form_id": ("form", "store.clusters", "cluster_id"),
    "template_id": ("template", "templates", "template_id"),
}
_DAYS_IN = "CASE unit WHEN 'year' THEN 365 WHEN 'month' THEN 365 / 12 WHEN 'week' THEN 7 "
_DAYS_IN += "WHEN 'business day' THEN 1.4 WHEN 'hour' THEN 1 / 24 ELSE 1 END"


class Query(NamedTuple):
    """The order stands apart, so that a table can put the user's own first.

    `once`: it costs much and gives few rows, so a table keeps those to count, filter and page them.
    """

    sql: str
    order: str = ""
    once: bool = False

    @property
    def ordered(self) -> str:
        return f"FROM ({self.sql}) ORDER BY {self.order}" if self.order else self.sql


@cache
def queries() -> dict[str, Query]:
    return {
        name: Query(**entry) if isinstance(entry, dict) else Query(entry)
        for file in Path(__file__).parents[2].glob("*/pages.yaml")
        for name, entry in yaml.load(file.read_bytes(), yaml.CSafeLoader).items()
    }


def with_own_columns(store: Store, query: str) -> tuple[Query, str]:
    """The items that a named query gives, and the column that names them.

    Documents have their name and title. Records have their columns, and without an id their row number.
    """
    sql, order, _ = queries()[query]
    if dataset_kind(store) == "documents":
        return Query(f"FROM ({queries()['titles'].sql}) SEMI JOIN ({sql}) USING (item_id)", "name"), "name"
    rows = f"FROM {store.data_table} own SEMI JOIN ({sql}) USING (item_id)"
    if named_by := id_column(store):
        return Query(rows, order), named_by
    named_by, taken = "row", {name.lower() for name in column_types(store)}
    while named_by in taken:
        named_by += " number"
    numbered = (
        f"SELECT named.name::BIGINT AS {quote(named_by)}, own.* {rows} JOIN items named USING (item_id)"
    )
    return Query(numbered, order), named_by


def with_names(store: Store, view: str) -> tuple[Query, dict[str, str]]:
    """A view's rows with the name of all that they have an id of, and for each such column, its id's."""
    columns = views()[view].columns
    named = {key: _NAMED_BY_ID[key] for key in columns if key in _NAMED_BY_ID}
    own = {key: "name" for key in list(named)[:1] if "name" in columns}
    joined = {key: named[key] for key in named if key not in own}
    names = "".join(f"{key}s.name AS {quote(label)}, " for key, (label, _, _) in joined.items())
    joins = "".join(
        f" LEFT JOIN {source} {key}s ON {key}s.{theirs} = own.{key}"
        for key, (_, source, theirs) in joined.items()
    )
    rows = f"SELECT *, row_number() OVER () AS place FROM ({view_query(store, view)})"
    sql = f"SELECT {names}own.* EXCLUDE (dataset, place) FROM ({rows}) own{joins} ORDER BY own.place"
    labels = own | {key: label for key, (label, _, _) in joined.items()}
    return Query(sql), {label: key for key, label in labels.items()}


def own_values(store: Store, item_id: int) -> dict[str, Any]:
    return store.records(
        f"SELECT * EXCLUDE (item_id) FROM {store.data_table} WHERE item_id = $item", item=item_id
    )[0]


def key_term_grid(terms: Sequence[str]) -> Query:
    """One row a document, and one column a term. Periods sort by their length, and sums by their size."""
    shown = "CASE WHEN status IN ('redacted', 'amended') THEN status ELSE value END"
    columns = [
        f"string_agg({shown}, '; ' ORDER BY value) FILTER (term = {literal(term)}) AS {quote(term)}"
        if term == "party"
        else f"min({shown}) FILTER (term = {literal(term)}) AS {quote(term)}"
        for term in terms
    ]
    columns += [
        f"min(number * {_DAYS_IN}) FILTER (term = {literal(term)}) AS {quote(SORT_KEY.format(term))}"
        for term in terms
    ]
    grid = (
        f"SELECT {', '.join(['item_id', *columns])} FROM key_terms WHERE dataset = $dataset GROUP BY item_id"
    )
    return Query(f"SELECT name, grid.* FROM ({grid}) grid JOIN items USING (item_id)", "name", once=True)
