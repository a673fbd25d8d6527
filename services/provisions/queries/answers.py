"""The published provisions, as the report, the dashboard and `kinfold teach` show them."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from ....storage import Store
from ....storage.store import literal
from ...datasets.queries.pages import Query

NOT_FOUND = "Not found"
VERDICTS = ["Yes", "Yes (check)", "Possibly (check)", "No (check)", "No", NOT_FOUND]
_VERDICT = """CASE WHEN NOT stands THEN 'Possibly' WHEN answer = 'yes' THEN 'Yes' ELSE 'No' END
    || CASE WHEN doubtful OR NOT stands THEN ' (check)' ELSE '' END"""
_BEST_PASSAGES = f"""SELECT *, {_VERDICT} AS verdict FROM provision_candidates
    WHERE dataset = $dataset AND (stands OR (answer = 'yes' AND answer_probability >= 0.2))
    QUALIFY row_number() OVER (
        PARTITION BY item_id, provision ORDER BY stands DESC, probability DESC, clause_id, sentence
    ) = 1"""
"""Of each document's answer, and of each yes that fell short but is worth a look."""


class ProvisionEntry(NamedTuple):
    """documents: how many say yes. examples: how many the last run learned from."""

    provision: str
    label: str
    about: str
    is_shipped: bool
    documents: int
    examples: int

    @property
    def title(self) -> str:
        return self.label[:1].upper() + self.label[1:]


class DocumentAnswer(NamedTuple):
    """A document's answer for a provision, with its best passage."""

    item_id: int
    provision: str
    verdict: str
    stands: bool
    doubtful: bool
    citation: str
    text: str


def has_documents(store: Store) -> bool:
    return store.value("SELECT kind FROM store.sources WHERE dataset = $dataset") == "documents"


def provisions_of(store: Store) -> list[ProvisionEntry]:
    """The taught ones, and then the ontology's in its own order."""
    from ...describe.steps.ontologies import ontology_in_use

    if not has_documents(store):
        return []
    ontology = ontology_in_use(store)
    taught = dict(
        store.rows("SELECT provision, examples FROM store.taught_provisions WHERE dataset = $dataset")
    )
    counts = dict(
        store.rows(
            "SELECT provision, count(DISTINCT item_id) FROM provisions "
            "WHERE dataset = $dataset AND answer = 'yes' GROUP BY provision"
        )
    )
    abouts = dict.fromkeys(sorted(taught.keys() - ontology.provisions), "Taught by example.")
    entries = sorted(ontology.provisions.items(), key=lambda pair: bool(pair[1].asked_of))
    abouts |= {name: entry.about for name, entry in entries}
    return [
        ProvisionEntry(
            name, ontology.provision_label(name), about, name in ontology.provisions, counts.get(name, 0),
            taught.get(name, 0),
        )
        for name, about in abouts.items()
    ]  # fmt: skip


def document_answers(store: Store) -> dict[tuple[int, str], DocumentAnswer]:
    """By item and provision."""
    rows = store.rows(f"SELECT {', '.join(DocumentAnswer._fields)} FROM ({_BEST_PASSAGES})")
    return {row[:2]: DocumentAnswer(*row) for row in rows}


def answer_grid(provisions: Sequence[str]) -> Query:
    """One row a document. For the provision at index 0 it has `answer_0`, `passage_0` and `clause_0`."""
    columns = "".join(
        f", coalesce(min(verdict) {own}, {literal(NOT_FOUND)}) AS answer_{index}, "
        f"min(citation || ': ' || text) {own} AS passage_{index}, min(clause_id) {own} AS clause_{index}"
        for index, own in enumerate(f"FILTER (provision = {literal(name)})" for name in provisions)
    )
    found = f"(SELECT * EXCLUDE (dataset, name) FROM ({_BEST_PASSAGES}))"
    sql = (
        f"SELECT item_id, name{columns} FROM items LEFT JOIN {found} USING (item_id) WHERE dataset = $dataset"
    )
    return Query(f"{sql} GROUP BY item_id, name", "name", once=True)


def most_doubtful(store: Store, provision: str, decided: Collection[str], most: int) -> list[dict[str, Any]]:
    """The passages nearest to an even chance, each wording once, but for the texts that are `decided`."""
    return store.records(
        """SELECT item_id, name, clause_id, citation, text, words, answer, probability, stands
        FROM provision_candidates WHERE dataset = $dataset AND provision = $provision
        AND NOT list_contains(CAST($decided AS VARCHAR[]), text) AND probability < 0.99
        QUALIFY row_number() OVER (PARTITION BY text ORDER BY abs(probability - 0.5), clause_id) = 1
        ORDER BY abs(probability - 0.5), clause_id, sentence LIMIT $most""",
        provision=provision,
        decided=list(decided),
        most=most,
    )


def passages_found(store: Store, item_id: int | None = None) -> list[dict[str, Any]]:
    """The rows of `provisions`, with their `verdict`: of one document, or of all."""
    return store.records(
        f"SELECT *, {_VERDICT} AS verdict FROM provision_candidates WHERE dataset = $dataset AND stands "
        f"AND item_id = {'item_id' if item_id is None else int(item_id)} "
        "ORDER BY name, provision, clause_id, sentence"
    )


def sentences_of(store: Store, item_id: int, position: int) -> list[str]:
    """Those of one clause's text."""
    rows = store.rows(
        """SELECT substr(text, sentences.start_char + 1, sentences.end_char - sentences.start_char)
        FROM store.items JOIN store.clauses USING (dataset, content_id)
        JOIN store.wordings USING (dataset, wording_id) JOIN store.sentences USING (dataset, wording_id)
        WHERE dataset = $dataset AND item_id = $item AND position = $position AND sentence > 0
        ORDER BY sentence""",
        item=item_id,
        position=position,
    )
    return [text for (text,) in rows]


def stated_terms(store: Store) -> dict[tuple[int, str], str]:
    """The key terms that have a value or were amended, by item and term."""
    rows = store.rows(
        "SELECT item_id, term, string_agg(concat_ws(' ', value, '(amended by ' || amended_by || ')'), '; ' "
        "ORDER BY clause_id, value) FROM key_terms "
        "WHERE dataset = $dataset AND (value IS NOT NULL OR status = 'amended') GROUP BY item_id, term "
        "ORDER BY term <> 'title', term <> 'party', term"
    )
    return {(item_id, term): value for item_id, term, value in rows}


def document_names(store: Store) -> dict[int, str]:
    return dict(store.rows("SELECT item_id, name FROM items WHERE dataset = $dataset ORDER BY name"))
