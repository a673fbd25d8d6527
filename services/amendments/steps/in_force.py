"""An amended agreement's key terms and provisions: those of its text with all the changes made."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple, Self

import polars as pl

from ....core.dates import DateOrder
from ....core.edits import SetKeyTerm
from ....core.records import Clause
from ....engines.provisions.lessons import TaughtProvision
from ....ontology.amending import TOUCHED, worded
from ....ontology.analysis import ANY_DOLLAR, Analysis
from ....ontology.instructions import Instruction, changes_of
from ....ontology.key_terms import CALENDAR_TERMS, TERM_SCHEMA, Term, stated
from ....ontology.model import Ontology
from ....storage import Store
from ...citing import with_citations
from ...describe.actions.new_items import Description, describe_clauses
from ...describe.queries.descriptors import WORDING_TABLES, of_wordings
from ...describe.steps.batches import analyse
from ...provisions.queries.candidates import answers_of
from .. import queries
from .consolidating import Consolidation, LiveClause, Source
from .linking import Instrument, topic_of

_ITS_OWN = ("title", "party", "agreement_date", "last_updated")
"""No later document changes these."""
_GIVEN_OUTRIGHT = ("expiry_date", "governing_law", "liability_cap")
"""A new value of these can be taken from a sentence. A period may be an increment, so it cannot."""
_LONGEST_OUTRIGHT = 500
"""In a longer passage, a date or a sum is too often that of something else."""
_FOLLOWS = {"expiry_date": ("term", "effective_date")} | dict.fromkeys(
    CALENDAR_TERMS, ("expiry_date", "renewal", "notice_period", "renews_automatically")
)
_LONGEST_PASSAGE = 1_000
_TERM_SCHEMA = TERM_SCHEMA | {
    "source_id": pl.Int64, "original_value": pl.String, "amending_text": pl.String,
}  # fmt: skip


class Override(NamedTuple):
    """What a change that is not made in the text does to a term. With no value, the term is unknown."""

    value: str
    source: Source


class AmendmentChain(NamedTuple):
    """later: an agreement's amendments and restatements in order, each with whether it restates."""

    agreement: Instrument
    later: Sequence[tuple[Instrument, bool]]
    corrections: Sequence[SetKeyTerm]

    @property
    def item_ids(self) -> list[int]:
        return [self.agreement.item_id, *(each.item_id for each, _ in self.later)]


class ChainBatch(NamedTuple):
    """Some chains, with all that is stored of their documents."""

    chains: Sequence[AmendmentChain]
    clauses: pl.DataFrame
    terms: pl.DataFrame
    findings: pl.DataFrame
    answers: pl.DataFrame
    analysis: Analysis

    @classmethod
    def load(cls, store: Store, chains: Sequence[AmendmentChain]) -> Self:
        item_ids = {item_id for chain in chains for item_id in chain.item_ids}
        clauses = queries.clauses(store, item_ids)
        return cls(
            chains,
            clauses,
            queries.own_terms(store, item_ids),
            queries.findings(store, TOUCHED, item_ids),
            answers_of(store, clauses.unique("item_id")),
            Analysis(*(of_wordings(store, table, clauses) for table in WORDING_TABLES)),
        )


def in_force(
    ontology: Ontology,
    date_order: DateOrder | None,
    lessons: Mapping[str, TaughtProvision],
    batch: ChainBatch,
) -> dict[int, tuple[pl.DataFrame, pl.DataFrame] | None]:
    """Each agreement's changed key terms and all its provisions; None if its text has not changed."""
    describe = partial(describe_clauses, ontology, date_order=date_order, lessons=lessons)
    agreements = {chain.agreement.item_id: AmendedAgreement(chain, batch) for chain in batch.chains}
    return {
        item_id: agreement.described(ontology, describe) if agreement.is_changed else None
        for item_id, agreement in agreements.items()
    }


class AmendedAgreement:
    def __init__(self, chain: AmendmentChain, batch: ChainBatch) -> None:
        agreement, later, self._corrections = chain
        self._agreement, self._batch = agreement, batch
        self._names = {each.item_id: (each.name, restates) for each, restates in later}
        is_own = pl.col("item_id").is_in(chain.item_ids)
        self._stored = batch.clauses.filter(is_own)
        rows = self._stored.select("item_id", *Clause._fields).rows_by_key("item_id")
        clauses = {item_id: [Clause(*row) for row in own] for item_id, own in rows.items()}
        self._before = _terms(batch.terms.filter(item_id=agreement.item_id))
        self._findings = batch.findings.filter(is_own).rows_by_key(["item_id", "position"], named=True)
        self._text, self._steps = Consolidation(clauses[agreement.item_id]), count()
        self._overrides: dict[str, Override] = {}
        for each, restates in later:
            if restates:
                whole = Source(next(self._steps), each.item_id, 0, each.title)
                self._text.restate(clauses[each.item_id], whole)
                self._overrides.clear()
            else:
                for change in changes_of(clauses[each.item_id]):
                    self._make(each.item_id, change)

    @property
    def is_changed(self) -> bool:
        return bool(
            self._overrides or any(part.source for part in (*self._text.originals, *self._text.parts))
        )

    def described(
        self, ontology: Ontology, describe: Callable[..., Description]
    ) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The key terms that have changed, and all its provisions. A person's correction comes last."""
        clauses, edits = self._text.clauses(), self._corrections
        describe = partial(describe, clauses, analysis=self._analysis(ontology, clauses))
        found = describe(edits=edits)
        after = _terms(found.stored_terms)
        overrides = self._standing(after, {edit.term for edit in edits})
        if overrides:
            entered = [SetKeyTerm(item_id=0, term=name, value=own.value) for name, own in overrides.items()]
            after = _terms(describe(edits=[*entered, *edits]).stored_terms)
        terms = pl.DataFrame(self._changed_terms(after, overrides), _TERM_SCHEMA, orient="row")
        return terms, self._provisions(found.provisions, clauses)

    def _analysis(self, ontology: Ontology, clauses: Sequence[Clause]) -> Analysis:
        """Only the wordings that the changes made are analysed. The others already were."""
        known = self._stored.select("wording_id", "heading", "text").unique("wording_id")
        texts = pl.DataFrame(
            {"heading": [each.heading for each in clauses], "text": [each.text for each in clauses]}
        )
        texts = texts.with_columns(at=pl.int_range(pl.len())).join(known, on=["heading", "text"], how="left")
        places, new = (
            texts.select("wording_id", "at").drop_nulls(),
            texts.filter(pl.col("wording_id").is_null()),
        )
        frames = [
            rows.join(places, on="wording_id", maintain_order="left").with_columns(wording_id="at").drop("at")
            for rows in self._batch.analysis
        ]
        if new.height:
            fresh = analyse(ontology, None, new.select("heading", "text", wording_id="at"))
            frames = [pl.concat(pair, how="diagonal_relaxed") for pair in zip(frames, fresh, strict=True)]
        return Analysis(*frames)

    def _make(self, item_id: int, change: Instruction) -> None:
        topic, own = topic_of(change.paper), self._agreement.topic
        if topic and own and topic.isdisjoint(own):
            return
        source = Source(next(self._steps), item_id, change.position, change.passage[:_LONGEST_PASSAGE])
        is_placed = bool(self._text.targets(change)[0])
        if change.action != "state" and self._text.make(change, source) and change.action != "add":
            return
        values = self._values_in(item_id, change)
        if change.action in ("state", "add"):
            values = {name: value for name, value in values.items() if not self._is_current(name, value)}
        elif not is_placed:
            heading = "".join(f" {each.heading} {each.text[:40]}" for each in change.wording[:1])
            touched = (name for name in TOUCHED if worded(f"touches_{name}").search(change.lead + heading))
            values = dict.fromkeys(touched, "") | values
        if values.keys() & {"term", "expiry_date"}:
            values = {"term": "", "expiry_date": ""} | values
        outright = _GIVEN_OUTRIGHT if len(change.passage) <= _LONGEST_OUTRIGHT else ()
        for name, value in values.items():
            is_recited = name != "governing_law" and self._is_current(name, value)
            self._overrides[name] = Override(value if name in outright and not is_recited else "", source)

    def _values_in(self, item_id: int, change: Instruction) -> dict[str, str]:
        """The key terms that the passage itself speaks of, each with its value if that is a plain one."""
        found = defaultdict(set)
        for position in {change.position, *(each.position for each in change.wording)}:
            for row in self._findings.get((item_id, position), ()):
                is_plain = not (row["qualifier"] or row["month_first"]) and (
                    row["unit"] or row["term"] != "liability_cap"
                )
                unit = "$" if row["unit"] == ANY_DOLLAR else row["unit"]
                value = (
                    f"${row['value']}" if unit == "$" else stated("", None, row["value"], unit, False).value
                )
                found[row["term"]].add(value if is_plain and row["value"] else "")
        return {name: values.pop() if len(values) == 1 else "" for name, values in found.items()}

    def _is_current(self, name: str, value: str) -> bool:
        if name in self._overrides:
            return value == self._overrides[name].value
        current = self._before.get(name, Term(name))
        return value == current.value or (current.number is not None and value == f"${current.number:.0f}")

    def _standing(self, after: Mapping[str, Term], corrected: set[str]) -> dict[str, Override]:
        """The overrides that no later rewording has displaced, and one for each term of an unsure clause."""
        overrides = dict(self._overrides)
        for name, term in after.items():
            part, override = self._part(term), overrides.get(name)
            if (
                part
                and part.source
                and (not override or override.source.step < part.source.step + (not part.unsure))
            ):
                overrides.pop(name, None)
                if part.unsure and term.value and name not in CALENDAR_TERMS:
                    overrides[name] = Override("", part.source)
        return {
            name: own
            for name, own in overrides.items()
            if name in after and name not in (*corrected, *_ITS_OWN)
        }

    def _changed_terms(
        self, after: Mapping[str, Term], overrides: Mapping[str, Override]
    ) -> Iterator[tuple[Any, ...]]:
        sources: dict[str, Source] = {}
        for name in sorted(
            after.keys() - _ITS_OWN, key=lambda name: (name in CALENDAR_TERMS, name in _FOLLOWS, name)
        ):
            old, new = self._before.get(name, Term(name)), after[name]
            was_in = None if old.position is None else self._text.originals[old.position].source
            is_in = (part := self._part(new)) and part.source
            follows = max((sources[each] for each in _FOLLOWS.get(name, ()) if each in sources), default=None)
            override = overrides.get(name)
            source = (
                (override and override.source)
                or (is_in if new.status != "derived" else None)
                or follows
                or is_in
                or was_in
            )
            if old.corrected or not source or _said(old) == _said(new):
                continue
            if new.value and not (override or is_in or (follows and new.status == "derived")):
                new = Term(name)  # Its clause has changed, and what is left is a weaker finding elsewhere.
            status = "stated" if override else new.status
            if not new.value and new.status != "redacted":
                status = "not_found" if source.deletes else "amended"
            sources[name] = source
            new = new._replace(status=status, position=source.position, corrected=False)
            yield *new, source.item_id, old.value, source.passage

    def _part(self, term: Term) -> LiveClause | None:
        return None if term.position is None else self._text.parts[term.position]

    def _provisions(self, candidates: pl.DataFrame, clauses: Sequence[Clause]) -> pl.DataFrame:
        """Each is cited by its place in the text in force, and leads to the clause that gave it its words."""
        outline = pl.DataFrame(clauses, Clause._fields, orient="row", infer_schema_length=None).with_columns(
            item_id=pl.lit(0, pl.Int64), position=pl.int_range(pl.len()).cast(candidates.schema["position"])
        )
        own = self._batch.answers.filter(item_id=self._agreement.item_id)
        answers = dict(own.select("provision", "answer").rows())
        positions = {part: position for position, part in enumerate(self._text.originals)}
        rows = []
        for row in with_citations(candidates, outline).rows(named=True):
            part = self._text.parts[row["position"]]
            lead_in = (
                "" if row["lead_in_id"] is None else clauses[row["lead_in_id"]].text[row["lead_in_start"] :]
            )
            text = clauses[row["wording_id"]].text[row["start_char"] : row["end_char"]]
            row |= {"text": f"{lead_in} {text}".strip(), "original_answer": answers.get(row["provision"])}
            row |= {"position": positions.get(part), "unsure": part.unsure}
            if source := part.source:
                name, restates = self._names[source.item_id]
                row["citation"] += f" of {name}" if restates else f", as amended by {name}"
                row |= {
                    "source_id": source.item_id,
                    "position": source.position,
                    "amending_text": source.passage,
                }
            rows.append(row)
        return pl.DataFrame(rows, queries.PROVISION_SCHEMA)


def _terms(rows: pl.DataFrame) -> dict[str, Term]:
    return {row[0]: Term(*row) for row in rows.select(Term._fields).rows()}


def _said(term: Term) -> Term:
    """Without where and how it is said."""
    return term._replace(position=None, status="stated" if term.value else "not_found", corrected=False)
