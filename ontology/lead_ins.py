"""The facts of sub-clauses that finish the sentence of the clause above them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from .language import plural_of
from .model import Ontology

FACT = ("subject", "relation", "object", "modality", "negated")
_LEAD_INS = ("mood", "subject", "verb", "condition")
_CLAUSE = ["item_id", "position"]
_MOST_QUALIFIERS = 2


class Fragment(NamedTuple):
    """Part of a fact. `known` is false for a subject that is only a name. `part` is one of these.

    At a wording's end: `mood` ("Buyer shall not:"), `subject` ("Buyer:"), `verb` ("Buyer shall not sell:"),
    `condition` ("It ends if:") and `qualifier` ("without consent:", which hands on the lead-in above it).
    At its start: `predicate` ("sell the goods"), `object` ("the goods") and `statement`, a fact that the
    wording gives by itself and that a lead-in may overrule. `listed` marks a bullet or a lower-case start.
    """

    part: str
    subject: str | None = None
    relation: str | None = None
    object: str | None = None
    modality: str | None = None
    negated: bool = False
    known: bool = False
    passive: bool = False


FRAGMENT_SCHEMA = dict.fromkeys(Fragment._fields, pl.String) | dict.fromkeys(
    ("negated", "known", "passive"), pl.Boolean
)
_PAIR = {"lead_in": pl.Int64, "denied": pl.Boolean, "wording_id": pl.Int64}
_FOUND = {name: FRAGMENT_SCHEMA[name] for name in FACT} | {"withdrawn": pl.Boolean, "term": pl.String}


def fact_term(fact: Fragment, domain: set[str]) -> str | None:
    """`buyer must not assign agreement`. "May not" and "shall not" forbid alike, and a name is a party."""
    subject = fact.subject if fact.known else "party" if "party" in domain else None
    if not subject or not fact.relation or not fact.object:
        return None
    if modality := fact.modality:
        mood = f"{'must' if modality == 'may' else modality} not" if fact.negated else modality
        return f"{subject} {mood} {fact.relation} {fact.object}"
    verb, _, rest = fact.relation.partition(" ")
    personal = subject in ("we", "you")
    if verb == "be":
        verb = ("are" if personal else "is") + " not" * fact.negated
    elif fact.negated:
        verb = f"{'do' if personal else 'does'} not {verb}"
    elif not personal:
        verb = plural_of(verb)
    return " ".join(filter(None, [subject, verb, rest, fact.object]))


def inherited_facts(ontology: Ontology, clauses: pl.DataFrame, fragments: pl.DataFrame) -> pl.DataFrame:
    """`item_id`, `position`, the fact and its `term`, for each that a lead-in adds or has `withdrawn`.

    Each pair of wordings is put together once, however many documents have it.
    """
    led = _led(clauses, fragments).join(fragments, on="wording_id", how="semi").cast(pl.Schema(_PAIR))
    pairs = led.select(*_PAIR).unique()
    wanted = pl.concat([pairs["lead_in"], pairs["wording_id"]]).implode()
    rows = fragments.filter(pl.col("wording_id").is_in(wanted)).select("wording_id", *Fragment._fields)
    parts = {key: [Fragment(*row) for row in own] for key, own in rows.rows_by_key("wording_id").items()}
    found = [
        (lead_in, denied, wording, *fact[1:6], withdrawn, fact_term(fact, ontology.ends[fact.relation][0]))
        for lead_in, denied, wording in pairs.rows()
        for fact, withdrawn in _finished(ontology, parts[lead_in], denied, parts[wording])
        if fact.relation
    ]
    facts = pl.DataFrame(found, _PAIR | _FOUND, orient="row")
    return led.join(facts, on=list(_PAIR)).select(*_CLAUSE, *_FOUND).unique().sort(pl.all())


def _led(clauses: pl.DataFrame, fragments: pl.DataFrame) -> pl.DataFrame:
    """Each clause under a lead-in, with the `lead_in` wording, and whether a "not:" between `denied` it."""
    clauses = _with_flat_lists(
        clauses.select(
            *_CLAUSE, "parent", "wording_id", leads=_has(fragments, *_LEAD_INS),
            continues=_has(fragments, "listed", "predicate"),
        )
    )  # fmt: skip
    above = clauses.filter("leads").select("item_id", parent="position", lead_in="wording_id", denied=False)
    qualifiers = fragments.filter(part="qualifier").select("wording_id", "negated")
    children, levels = clauses.select(*_CLAUSE, "parent", "wording_id"), []
    for _ in range(1 + _MOST_QUALIFIERS):
        levels.append(children.join(above, on=["item_id", "parent"]))
        above = (
            levels[-1]
            .join(qualifiers, on="wording_id")
            .select("item_id", "lead_in", parent="position", denied=pl.col("denied") | pl.col("negated"))
        )
    return pl.concat(levels)


def _has(fragments: pl.DataFrame, *parts: str) -> pl.Expr:
    return pl.col("wording_id").is_in(fragments.filter(pl.col("part").is_in(parts))["wording_id"].implode())


def _with_flat_lists(clauses: pl.DataFrame) -> pl.DataFrame:
    """A lead-in with no sub-clauses becomes the parent of the list items that follow it at its own level."""
    parents = clauses.select("item_id", position="parent", nests=True).unique()
    clauses = clauses.join(parents, on=_CLAUSE, how="left").sort("item_id", "parent", "position")
    opens = pl.col("leads") & pl.col("nests").is_null()
    first = pl.struct("item_id", "parent").rle_id().diff().fill_null(1) > 0
    breaks = opens | first | ~pl.col("continues")
    head = pl.when(opens).then("position").when(breaks).then(-1).forward_fill()
    return clauses.with_columns(parent=pl.when(~breaks & (head >= 0)).then(head).otherwise("parent"))


def _finished(
    ontology: Ontology, above: Sequence[Fragment], denied: bool, below: Sequence[Fragment]
) -> Iterator[tuple[Fragment, bool]]:
    """The facts that a sub-clause gains, with false, and those of its own that it loses, with true."""
    statements = [fragment for fragment in below if fragment.part == "statement"]
    for lead_in in (fragment for fragment in above if fragment.part in _LEAD_INS):
        lead_in = lead_in._replace(negated=lead_in.negated or denied)
        if lead_in.part == "condition":
            yield from ((fact, True) for fact in statements if not fact.modality)
        elif lead_in.part == "verb":
            range_ = ontology.ends[lead_in.relation or ""][1]
            objects = (part.object for part in below if part.part == "object" and part.object in range_)
            yield from ((lead_in._replace(object=object_), False) for object_ in objects)
        elif gained := _completed(ontology, lead_in, below, statements):
            same = {fact[1:6] for fact in gained} & {fact[1:6] for fact in statements}
            yield from ((fact, False) for fact in gained if fact[1:6] not in same)
            yield from ((fact, True) for fact in statements if fact[1:6] not in same)


def _completed(
    ontology: Ontology, lead_in: Fragment, below: Sequence[Fragment], statements: Sequence[Fragment]
) -> list[Fragment]:
    """A lead-in with no subject ("In no event shall:") gives its mood to whole statements."""
    halves = [
        _with_ends(ontology, lead_in, fragment)
        for fragment in below
        if fragment.part == "predicate" and (fragment.modality or lead_in.part == "mood")
    ]
    if not halves and lead_in.part == "mood" and not (lead_in.subject or lead_in.object):
        halves = statements
    return [
        half._replace(modality=half.modality or lead_in.modality, negated=half.negated or lead_in.negated)
        for half in halves
        if half.subject or half.object
    ]


def _with_ends(ontology: Ontology, lead_in: Fragment, predicate: Fragment) -> Fragment:
    relation = predicate.relation or ""
    domain, range_ = ontology.ends[relation]
    if predicate.passive or (lead_in.passive and not relation.startswith("be ")):
        return predicate._replace(object=lead_in.object if lead_in.object in range_ else None)
    if lead_in.subject in ontology.concepts and lead_in.subject not in domain:
        return predicate
    return predicate._replace(subject=lead_in.subject, known=lead_in.known)
