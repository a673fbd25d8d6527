"""The dashboard's queries. The fixed ones are in each feature's `pages.yaml`; those here depend on columns.

Each names its dataset, though ids are unique, so that one dataset's address never shows another's rows.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from ....storage.store import Store, literal, quote
from ...describe.queries.features import dataset_kind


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


def with_own_columns(store: Store, query: str) -> Query:
    """The items that a named query gives: documents with their name and title, records with their columns."""
    sql, order, _ = queries()[query]
    if dataset_kind(store) == "documents":
        return Query(f"FROM ({queries()['titles'].sql}) SEMI JOIN ({sql}) USING (item_id)", "name")
    return Query(f"FROM {store.data_table} SEMI JOIN ({sql}) USING (item_id)", order)


def own_values(store: Store, item_id: int) -> dict[str, Any]:
    return store.records(
        f"SELECT * EXCLUDE (item_id) FROM {store.data_table} WHERE item_id = $item", item=item_id
    )[0]


def key_term_grid(terms: Sequence[str]) -> Query:
    """One row a document, and one column a term."""
    shown = "CASE status WHEN 'redacted' THEN 'redacted' ELSE value END"
    columns = [
        f"string_agg({shown}, '; ' ORDER BY value) FILTER (term = {literal(term)}) AS {quote(term)}"
        if term == "party"
        else f"min({shown}) FILTER (term = {literal(term)}) AS {quote(term)}"
        for term in terms
    ]
    grid = (
        f"SELECT {', '.join(['item_id', *columns])} FROM key_terms WHERE dataset = $dataset GROUP BY item_id"
    )
    return Query(f"SELECT name, grid.* FROM ({grid}) grid JOIN items USING (item_id)", "name", once=True)
