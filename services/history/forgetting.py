"""Clearing the history of a deleted document's words."""

from ...storage.store import Store, quote
from .tables import past_columns

_OWN = {
    "dataset", "name", "term", "value", "status", "role", "provision", "answer", "citation", "text", "kind",
    "severity", "rule", "outcome", "placed_by", "amends", "unit", "sentence", "words", "against", "wording",
}  # fmt: skip
"""In a row about one document, these hold its own words or Kinfold's. Any other text may quote another."""
_FIXED = {"dataset", "kind", "category", "standing", "model", "measure", "validation", "target"}
"""In other rows, these quote no document."""
_REMAINING = (
    "(SELECT item_id FROM store.items WHERE dataset = $dataset "
    "UNION ALL SELECT item_id FROM store.resting_items WHERE dataset = $dataset)"
)
_ENDED = "dataset = $dataset AND until_run IS NOT NULL"
_STANDING = "dataset = $dataset AND until_run IS NULL"


def forget_documents(store: Store) -> None:
    """Call it once the present rows are recorded.

    Rows about such a document, or citing it, go. Other earlier rows lose the cells that may have quoted it.
    """
    tables = past_columns(store)
    of_items = {name: columns for name, columns in tables.items() if "item_id" in columns}
    if not sum(_drop_rows(store, name, columns) for name, columns in of_items.items()):
        return
    for name, columns in of_items.items():
        for column in _texts(columns, _OWN):
            store.execute(
                f"UPDATE past.{name} SET {column} = NULL WHERE {_ENDED} AND {column} NOT IN "
                f"(SELECT {column} FROM past.{name} WHERE {_STANDING} AND {column} IS NOT NULL)"
            )
    _blank_unknown_words(store, {name: columns for name, columns in tables.items() if name not in of_items})


def _drop_rows(store: Store, name: str, columns: dict[str, str]) -> int:
    documents = ["item_id", *(["clause_id // 1000000"] if "clause_id" in columns else [])]
    documents += ["amends_id"] if "amends_id" in columns else []
    gone = " OR ".join(f"{document} NOT IN {_REMAINING}" for document in documents)
    return store.value(f"DELETE FROM past.{name} WHERE {_ENDED} AND ({gone})")


def _blank_unknown_words(store: Store, tables: dict[str, dict[str, str]]) -> None:
    """Names, rules and graphs are made of descriptors' terms. A cell stays while its words do."""
    cells = [(name, column) for name, columns in tables.items() for column in _texts(columns, _FIXED)]
    texts = [
        "SELECT DISTINCT kind || ' ' || term FROM store.descriptors WHERE dataset = $dataset",
        "SELECT DISTINCT value FROM store.key_terms WHERE dataset = $dataset",
        *(f"SELECT {column}::VARCHAR FROM past.{name} WHERE {_STANDING}" for name, column in cells),
    ]
    store.execute(
        f"CREATE TEMP TABLE known AS SELECT DISTINCT unnest({_words('text')}) AS word "
        f"FROM ({' UNION ALL '.join(texts)}) texts(text)"
    )
    for name, column in cells:
        words = f"SELECT rowid AS id, unnest({_words(column)}) AS word FROM past.{name} WHERE {_ENDED}"
        store.execute(
            f"UPDATE past.{name} SET {column} = NULL "
            f"WHERE rowid IN (SELECT id FROM ({words}) ANTI JOIN known USING (word))"
        )
    store.execute("DROP TABLE temp.known")


def _texts(columns: dict[str, str], safe: set[str]) -> list[str]:
    worded = [name for name, type_ in columns.items() if "VARCHAR" in type_ or "JSON" in type_]
    return [quote(name) for name in worded if name not in safe]


def _words(cell: str) -> str:
    return rf"regexp_extract_all(lower({cell}::VARCHAR), '\pL{{3,}}')"
