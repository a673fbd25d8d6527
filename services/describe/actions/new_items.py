"""Descriptors of documents and records that are not in the dataset. Nothing is stored."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import polars as pl

from ....core.dates import DateOrder
from ....core.edits import SetKeyTerm
from ....core.errors import InputError
from ....core.hashing import content_id
from ....core.parallel import map_processes
from ....core.records import ENGLISH, Clause, Features
from ....engines.provisions.lessons import TaughtProvision
from ....ontology.analysis import ANY_DOLLAR, NO_TERMS, Analysis, DescriptorEvidence
from ....ontology.model import Ontology
from ....storage import Store, Workspace
from ...provisions.steps.finding import ProvisionFinder, provision_terms
from ...provisions.steps.teaching import ProvisionLessons, with_lessons
from ..queries.descriptors import text_columns
from ..queries.features import (
    analysed_columns,
    dataset_kind,
    figure_names,
    id_column,
    stored_ranges,
    target_column,
)
from ..steps.batches import analyse, in_parts
from ..steps.ontologies import ontology_in_use, trained_pipeline
from ..steps.update import BATCH_CHARACTERS, worded


class Description(NamedTuple):
    """clause_types: one for each clause, or None. other_types: each clause's lesser ones.
    mentions and facts: as in the views, with a `position`.
    key_terms: `term`, `value`, `status`, `position`, `role`, `number`, `unit`; no calendar terms.
    terms: `kind`, `term`, `weight`. figures: by name.
    provisions: the candidate passages, as they are stored. stored_terms: the key terms, likewise.
    """

    clause_types: list[str | None]
    other_types: list[list[str]]
    mentions: pl.DataFrame
    facts: pl.DataFrame
    key_terms: pl.DataFrame
    terms: pl.DataFrame
    figures: dict[str, float]
    provisions: pl.DataFrame
    stored_terms: pl.DataFrame


def describe_document(
    workspace: Workspace, store: Store, clauses: Sequence[Clause], language: str = ENGLISH
) -> Description:
    """Describes a document exactly as the dataset's last run would have."""
    settings = workspace.settings(store.dataset)
    ontology, pipeline = ontology_in_use(store), trained_pipeline(workspace, settings)
    lessons = ProvisionLessons(workspace, store, ontology).taught()
    return describe_clauses(ontology, clauses, settings.ingest.date_order, pipeline, language, lessons)


def describe_clauses(
    ontology: Ontology,
    clauses: Sequence[Clause],
    date_order: DateOrder | None = None,
    pipeline: str | None = None,
    language: str = ENGLISH,
    lessons: Mapping[str, TaughtProvision] | None = None,
    edits: Sequence[SetKeyTerm] = (),
    analysis: Analysis | None = None,
) -> Description:
    """`edits` are of the item 0. An `analysis` that is at hand has each clause's position for its wording."""
    from ....ontology.descriptors import Describer
    from ....ontology.dollars import USUAL
    from ....ontology.key_terms import CALENDAR_TERMS

    if not clauses:
        raise InputError("The document has no text. If it is a scan, run it through OCR first.")
    schema = {"role": pl.String, "parent": pl.Int64} | dict.fromkeys(("number", "heading", "text"), pl.String)
    rows = pl.DataFrame(
        [(clause.role, clause.parent, clause.number, clause.heading, clause.text) for clause in clauses],
        schema,
        orient="row",
    )
    rows = rows.with_columns(
        item_id=pl.lit(0, pl.Int64), position=pl.int_range(pl.len()), wording_id=pl.int_range(pl.len())
    )
    wordings = rows.select("wording_id", "heading", "text")
    analysis = analysis or analyse(ontology, pipeline, wordings)
    evidence = DescriptorEvidence(analysis.fragments, analysis.cues, analysis.findings, analysis.bags)
    rows, languages = rows.drop("heading", "text"), {} if language == ENGLISH else {0: language}
    finder = ProvisionFinder(ontology, rows, analysis.sentences, languages)
    found = Describer(ontology, date_order, edits).documents(
        rows, evidence, finder.typed_clauses(), lambda _: wordings, languages
    )
    candidates = finder.candidates(found.clause_types, evidence.cues)
    candidates = with_lessons(lessons, finder.passages, candidates) if lessons else candidates
    terms = pl.concat([found.terms, provision_terms(ontology, candidates.filter("stands"))])
    types = dict(found.clause_types.select("position", "clause_type").rows())
    others = dict(found.clause_types.select("position", "other_types").rows())
    reading = {True: pl.col("value"), False: pl.col("month_first"), None: None}[found.orders["day_first"][0]]
    mentions = analysis.mentions.with_columns(
        value=pl.when(pl.col("month_first").is_null()).then("value").otherwise(reading),
        unit=pl.col("unit").replace(ANY_DOLLAR, found.orders["dollar"][0] or USUAL),
    )
    return Description(
        [types.get(position) for position in range(len(clauses))],
        [others.get(position, []) for position in range(len(clauses))],
        mentions.drop("month_first").rename({"wording_id": "position"}),
        _with_inherited(analysis.facts.rename({"wording_id": "position"}), found.inherited_facts),
        found.key_terms.filter(~pl.col("term").is_in(CALENDAR_TERMS)).select(
            "term", "value", "status", "position", "role", "number", "unit"
        ),
        terms.drop("item_id").sort("kind", "term"),
        dict(found.figures.select("name", "value").rows()),
        candidates,
        found.key_terms,
    )


def _with_inherited(facts: pl.DataFrame, inherited: pl.DataFrame) -> pl.DataFrame:
    kept = facts.join(
        inherited.filter("withdrawn"), on=facts.columns, how="anti", nulls_equal=True, maintain_order="left"
    )
    gained = inherited.filter(~pl.col("withdrawn")).select(facts.columns)
    return pl.concat([kept, gained]).unique(maintain_order=True).sort("position", maintain_order=True)


def features_of_new(workspace: Workspace, store: Store, path: Path) -> Features:
    """A document, or a file of records or baskets, with the dataset's columns. Items count from 1."""
    kind = dataset_kind(store)
    if kind == "documents":
        names, given, terms = _new_document(workspace, store, Path(path))
    else:
        names, given, terms = _new_records(store, Path(path))
    types = analysed_columns(store)
    types |= {name: pl.Float64() for name in figure_names(store) if name not in types}
    columns = [
        _typed(given[name], dtype)
        if name in given
        else pl.Series(name, dtype=dtype).extend_constant(None, len(names))
        for name, dtype in types.items()
    ]
    items = {"item_id": range(1, len(names) + 1), "name": names, "content_id": list(map(content_id, names))}
    return Features(
        kind,
        pl.DataFrame(items, {"item_id": pl.Int64, "name": pl.String, "content_id": pl.Int64}),
        pl.DataFrame(columns),
        terms.select(pl.col("item_id").cast(pl.UInt32).alias("row"), "kind", "term", "weight").sort(
            "row", "kind", "term"
        ),
        target=given.get(target_column(store) or ""),
        ranges=stored_ranges(store),
    )


def _typed(column: pl.Series, dtype: pl.DataType) -> pl.Series:
    """A new 44.7 keeps its fraction, though the dataset's own values are whole."""
    return column if column.dtype.is_float() and dtype.is_integer() else column.cast(dtype)


def _new_document(
    workspace: Workspace, store: Store, path: Path
) -> tuple[list[str], dict[str, pl.Series], pl.DataFrame]:
    from ...intake.actions.new_document import read_file

    if not path.is_file():
        raise InputError(f"There is no file {path}. Name one document.")
    clauses, language, _ = read_file(path, workspace.settings(store.dataset).ingest)
    description = describe_document(workspace, store, clauses, language)
    figures = {name: pl.Series(name, [value]) for name, value in description.figures.items()}
    return [path.name], figures, description.terms.with_columns(item_id=0)


def _new_records(store: Store, path: Path) -> tuple[list[str], dict[str, pl.Series], pl.DataFrame]:
    from ...intake.actions.new_records import read_new_records

    records = read_new_records(store, path)
    given, rows = records.to_dict(), pl.int_range(records.height, eager=True)
    numbers = (rows + 1).cast(pl.String)
    named_by = id_column(store)
    names = given[named_by].cast(pl.String).fill_null(numbers) if named_by in given else numbers
    if dataset_kind(store) == "baskets":
        terms = pl.DataFrame({"item_id": rows, "term": given["items"]}).explode("term").drop_nulls().unique()
        return names.to_list(), given, terms.with_columns(kind=pl.lit("item"), weight=pl.lit(1, pl.Float32))
    texts = [
        pl.DataFrame({"item_id": rows, "text": given[name].cast(pl.String)})
        for name in text_columns(store)
        if name in given
    ]
    return names.to_list(), given, _free_text_terms(store, worded(pl.concat(texts))) if texts else NO_TERMS


def _free_text_terms(store: Store, cells: pl.DataFrame) -> pl.DataFrame:
    from ....ontology.bags import counted_terms

    wordings = cells.unique("wording_id")
    batches = in_parts(wordings, wordings["text"].str.len_bytes(), BATCH_CHARACTERS)
    bags = [
        analysis.bags for analysis in map_processes(partial(analyse, ontology_in_use(store), None), batches)
    ]
    return counted_terms(cells, pl.concat(bags)) if bags else NO_TERMS
