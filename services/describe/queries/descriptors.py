"""What the describe stage reads and keeps."""

import polars as pl

from ....storage.store import Store, quote

ITEM_TABLES = (
    "descriptors", "figures", "key_terms", "inherited_facts", "provision_candidates", "text_cells",
    "policy_terms", "described",
)  # fmt: skip
WORDING_TABLES = ("mentions", "facts", "fragments", "cues", "findings", "bags", "sentences")
_TABLES = (
    *ITEM_TABLES,
    *WORDING_TABLES,
    "clause_types",
    "taught_provisions",
    "amendments",
    "amended_items",
    "amended_terms",
    "amended_provisions",
    "ontologies",
    "ontology_entries",
)
_SAMPLE_ITEMS, _SAMPLE_CLAUSES = 200, 60


def described_with(store: Store) -> str | None:
    return store.value("SELECT fingerprint FROM store.ontologies WHERE dataset = $dataset")


def stored_ontology(store: Store) -> str | None:
    """The ontology as JSON; None before the dataset has been described."""
    return store.value("SELECT document FROM store.ontologies WHERE dataset = $dataset")


def start_afresh(store: Store, name: str, inputs: str, document: str, entries: pl.DataFrame) -> None:
    store.clear(*_TABLES)
    store.append(
        "ontologies", pl.DataFrame({"name": [name], "fingerprint": [inputs], "document": [document]})
    )
    store.append("ontology_entries", entries)


def text_columns(store: Store) -> list[str]:
    rows = store.rows(
        "SELECT name FROM store.columns WHERE dataset = $dataset AND type = 'text' "
        "AND role = 'feature' ORDER BY position"
    )
    return [name for (name,) in rows]


def sample_of_documents(store: Store) -> pl.Series:
    """The opening clauses of some documents, chosen by content and not by order of arrival."""
    return store.frame(
        f"""SELECT string_agg(heading || ' ' || left(text, 5000), ' ' ORDER BY position) AS text
        FROM (SELECT DISTINCT dataset, content_id FROM store.items WHERE dataset = $dataset
        ORDER BY content_id LIMIT {_SAMPLE_ITEMS})
        JOIN store.clauses USING (dataset, content_id) JOIN store.wordings USING (dataset, wording_id)
        WHERE position < {_SAMPLE_CLAUSES} GROUP BY content_id"""
    )["text"]


def sample_of_cells(store: Store, columns: list[str]) -> pl.Series:
    text = f"concat_ws(' ', {', '.join(map(quote, columns))})"
    return store.frame(
        f"SELECT text FROM (SELECT {text} AS text FROM {store.data_table}) WHERE text <> '' "
        f"ORDER BY md5(text) LIMIT {5 * _SAMPLE_ITEMS}"
    )["text"]


def forget_changed(store: Store, edits: pl.DataFrame) -> pl.DataFrame:
    """Drops the descriptors of items that are gone, changed or corrected, and lists the items with none.

    `edits` has a hash of each corrected item's `edits`.
    """
    current = (
        "(SELECT item_id, content_id, edits FROM store.items LEFT JOIN corrections USING (item_id) "
        "WHERE dataset = $dataset)"
    )
    kept = "(SELECT item_id, content_id, edits FROM store.described WHERE dataset = $dataset)"
    stale = store.frame(f"SELECT item_id FROM ({kept} EXCEPT {current})", corrections=edits)
    for table in ITEM_TABLES if stale.height else ():
        store.execute(
            f"DELETE FROM store.{table} WHERE dataset = $dataset AND item_id IN (FROM stale)", stale=stale
        )
    if stale.height:
        store.execute(
            "DELETE FROM store.clause_types WHERE dataset = $dataset AND content_id NOT IN "
            "(SELECT content_id FROM store.described WHERE dataset = $dataset)"
        )
    return store.frame(f"FROM ({current} EXCEPT {kept}) ORDER BY item_id", corrections=edits)


def forget_unused_wordings(store: Store) -> None:
    unused = store.frame(
        """SELECT wording_id FROM store.bags WHERE dataset = $dataset
        EXCEPT SELECT wording_id FROM store.wordings WHERE dataset = $dataset
        EXCEPT SELECT wording_id FROM store.text_cells WHERE dataset = $dataset"""
    )
    for table in WORDING_TABLES if unused.height else ():
        store.execute(
            f"DELETE FROM store.{table} WHERE dataset = $dataset AND wording_id IN (FROM unused)",
            unused=unused,
        )


def new_wordings(store: Store, items: pl.DataFrame) -> pl.DataFrame:
    """The `wording_id` and `size` of those not yet analysed, by the `item_id` of the first that has each."""
    return store.frame(
        """SELECT wording_id, strlen(heading) + strlen(text) AS size, item_id FROM (
            SELECT wording_id, min(item_id) AS item_id FROM given JOIN store.clauses USING (content_id)
            ANTI JOIN store.bags USING (dataset, wording_id) WHERE dataset = $dataset GROUP BY wording_id
        ) JOIN store.wordings USING (wording_id) WHERE dataset = $dataset ORDER BY item_id, wording_id""",
        given=items,
    )


def not_analysed(store: Store, wordings: pl.DataFrame) -> pl.DataFrame:
    return store.frame(
        "FROM given WHERE wording_id NOT IN (SELECT wording_id FROM store.bags "
        "WHERE dataset = $dataset) ORDER BY wording_id",
        given=wordings,
    )


def of_wordings(store: Store, table: str, wordings: pl.DataFrame) -> pl.DataFrame:
    """The rows of `store.<table>` for some `wording_id`s."""
    return store.frame(
        f"SELECT * EXCLUDE (dataset) FROM store.{table} WHERE dataset = $dataset "
        f"AND wording_id IN (FROM wanted)",
        wanted=wordings.select("wording_id").unique(),
    )


def clause_counts(store: Store, items: pl.DataFrame) -> pl.Series:
    return store.frame(
        "SELECT count(position) AS size FROM given LEFT JOIN (FROM store.clauses "
        "WHERE dataset = $dataset) USING (content_id) "
        "GROUP BY item_id ORDER BY item_id",
        given=items,
    )["size"]


def clauses_of(store: Store, items: pl.DataFrame) -> pl.DataFrame:
    """The clauses of some items, with all that a citation needs but without their text."""
    return store.frame(
        "SELECT item_id, position, parent, role, wording_id, number, page, heading FROM given "
        "JOIN store.clauses USING (content_id) JOIN store.wordings USING (dataset, wording_id) "
        "WHERE dataset = $dataset",
        given=items,
    )


def cells_of(store: Store, items: pl.DataFrame, column: str) -> pl.DataFrame:
    return store.frame(
        f"SELECT item_id, CAST({quote(column)} AS VARCHAR) AS text FROM {store.data_table} "
        f"WHERE item_id IN (FROM wanted)",
        wanted=items.select("item_id"),
    )


def basket_terms(store: Store, items: pl.DataFrame) -> pl.DataFrame:
    return store.frame(
        "SELECT item_id, 'item' AS kind, unnest(list_distinct(items)) AS term, 1::FLOAT AS weight "
        f"FROM {store.data_table} WHERE item_id IN (FROM wanted)",
        wanted=items.select("item_id"),
    )


def add_clause_types(store: Store, items: pl.DataFrame, types: pl.DataFrame) -> None:
    """Identical documents share their clause types, so only those of new contents are added."""
    store.execute(
        """INSERT INTO store.clause_types SELECT $dataset, content_id, position, clause_type, other_types
        FROM types JOIN (SELECT content_id, min(item_id) AS item_id FROM given
        GROUP BY content_id) USING (item_id)
        WHERE content_id NOT IN (SELECT content_id FROM store.described WHERE dataset = $dataset)""",
        types=types,
        given=items,
    )


def totals(store: Store) -> dict[str, int]:
    """How many items there are, and how many of them have each key term."""
    return dict(
        store.rows(
            """SELECT 'items', count(*) FROM store.items WHERE dataset = $dataset UNION ALL
            SELECT term, count(DISTINCT item_id) FROM store.key_terms WHERE dataset = $dataset
            AND value IS NOT NULL GROUP BY term"""
        )
    )


def distinct_terms(store: Store) -> dict[str, int]:
    return dict(
        store.rows(
            "SELECT kind, count(DISTINCT term) FROM store.descriptors WHERE dataset = $dataset GROUP BY kind"
        )
    )


def sample_of_wordings(store: Store, most_items: int) -> pl.DataFrame:
    """`item_id` and `text`, for each clause or free-text cell of some items."""
    items = store.frame(
        f"SELECT item_id, content_id FROM store.items WHERE dataset = $dataset "
        f"ORDER BY content_id LIMIT {most_items}"
    )
    clauses = store.frame(
        "SELECT item_id, text FROM given JOIN store.clauses USING (content_id) "
        "JOIN store.wordings USING (dataset, wording_id) "
        "WHERE dataset = $dataset",
        given=items,
    )
    return pl.concat(
        [clauses, *(cells_of(store, items, column) for column in text_columns(store))]
    ).drop_nulls()
