"""A template laid out for reading, or filled in as a new document."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ....core.errors import InputError, unknown
from ....core.numbers import read_number
from ....core.phrases import plural
from ....core.templates import SIGNATURES, Slot, Template, TemplateClause
from ....engines.drafts.assembly import assembled
from ....engines.templates.copies import Copy
from ....ontology.meaning import load_meaning
from .numbering import Renumbering

_AROUND_NUMBER = re.compile(
    r"([^\w\s]*|[A-Z]{3} ?|[A-Z]{1,2}\$)(?:[a-z -]+\()?[\d.,]+(%?)\)?((?: [A-Za-z]+)*)"
)
_HEAD = 12


class TextRun(NamedTuple):
    text: str
    is_heading: bool = False
    is_slot: bool = False


@dataclass
class Block:
    """A clause to print. note: what to say before it. alternatives: each with its note."""

    number: str
    runs: list[TextRun]
    part: str
    depth: int
    note: str = ""
    alternatives: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class DraftLayout:
    """slots: those to list at the end. empty: for a draft, the names of the slots that it leaves empty.
    source: for a draft, what it follows, in a sentence or two that are no part of it.
    faults: why a draft is not fit to send, a sentence for each.
    """

    title: str
    blocks: list[Block]
    about: str = ""
    slots: list[Slot] = field(default_factory=list)
    anomalies: list[Block] = field(default_factory=list)
    empty: list[str] = field(default_factory=list)
    source: str = ""
    faults: list[str] = field(default_factory=list)


def slots_of(clauses: Sequence[TemplateClause]) -> list[Slot]:
    """Each name once, in order of first use."""
    first: dict[str, Slot] = {}
    for clause in clauses:
        for slot in clause.slots:
            first.setdefault(slot.name, slot)
    return [slot for slot in first.values() if slot.name != SIGNATURES]


def lay_out(template: Template) -> DraftLayout:
    usual = [clause for clause in template.clauses if clause.role in ("key", "optional")]
    blocks = _blocks(usual, {}, renumber=True)
    for block, clause in zip(blocks, usual, strict=True):
        if clause.role == "optional" or template.source == "cluster":
            block.note = f"{clause.role.capitalize()}: {_used_by(clause, template)}"
        block.alternatives = [
            (f"Alternative, in {each.share:.0%}", each.text) for each in clause.alternatives
        ]
    anomalies = [
        Block("", _runs(clause, {}), "body", 0, f"Anomalous: {_used_by(clause, template)}")
        for clause in template.clauses
        if clause.role == "anomalous" and clause.text
    ]
    documents = plural(template.documents, "document")
    about = {
        "form": f"The standard wording of {documents}.",
        "standard": f"Your standard form, which {documents} follow.",
        "cluster": f"The usual clause types of {documents} that share no wording, each as one words it.",
    }[template.source]
    return DraftLayout(
        template.name, blocks, f"Template {template.template_id}. {about}", slots_of(usual), anomalies
    )


def _used_by(clause: TemplateClause, template: Template) -> str:
    return f"in {clause.copies:,} of {plural(template.documents, 'document')} ({clause.share:.0%})"


def draft(
    template: Template, copies: Sequence[Copy], values: Mapping[str, str], optional: bool = False
) -> DraftLayout:
    """A document with its slots filled. It follows one of `copies`, or without any the template's clauses."""
    usual = [clause for clause in template.clauses if clause.role in ("key", "optional")]
    if copies and all(map(_is_report, copies)):
        raise InputError(
            f"The documents of {template.name} report past events, and are no contracts to draft from. "
            f"`kinfold export template:{template.template_id}` writes the wording that they share."
        )
    chosen, model, renumber, faults = assembled(template, copies, optional, load_meaning())
    source = f"It follows {model.copy.name}." if model else ""
    if model and model.own:
        source += f" Check that {plural(len(model.own), 'paragraph')} which only that copy has will suit."
    slots = {_folded(slot.name): slot for slot in slots_of(chosen)}
    filled = {}
    for name, value in values.items():
        if (slot := slots.get(_folded(name))) is None:
            if any(_folded(each.name) == _folded(name) for each in slots_of(usual)):
                raise InputError(f"The slot {name!r} is in an optional clause. Add --optional to include it.")
            raise unknown("slot", name, [slot.name for slot in slots.values()])
        if value := " ".join(value.split()):
            filled[slot.name] = _with_unit(value, slot)
    return DraftLayout(
        template.name,
        _blocks(chosen, filled, renumber),
        empty=[s.name for s in slots.values() if s.name not in filled],
        source=source,
        faults=faults,
    )


def _is_report(copy: Copy) -> bool:
    marks, head = load_meaning().marks, " ".join(" ".join(each) for each in copy.wordings[:_HEAD]).lower()
    return bool(marks.report.search(head)) and not marks.contract.search(head)


def _folded(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))


def _with_unit(value: str, slot: Slot) -> str:
    """A bare number takes the currency or the unit of the slot's example."""
    example = _AROUND_NUMBER.fullmatch(slot.example)
    if slot.type not in ("money", "duration", "percentage") or read_number(value) is None or not example:
        return value
    unit = re.sub(r" (?:thousand|million|billion)\b", "", example[3])
    return f"{example[1]}{value}{example[2]}{unit}"


def _blocks(clauses: Sequence[TemplateClause], values: Mapping[str, str], renumber: bool) -> list[Block]:
    """If they are numbered anew, the references to their numbers follow."""
    numbering = Renumbering(clauses if renumber else [])
    return [
        Block(
            number + "." * number.isalnum(),
            [run._replace(text=numbering.referred(run.text)) for run in _runs(clause, values)],
            clause.part,
            clause.depth,
        )
        for number, clause in zip(
            numbering.numbers or [each.number for each in clauses], clauses, strict=True
        )
    ]


def _runs(clause: TemplateClause, values: Mapping[str, str]) -> list[TextRun]:
    wording, lead = clause.wording, len(clause.wording) - len(clause.text)
    slots = {slot.start: slot for slot in clause.slots}
    cuts = sorted({0, lead, len(wording), *slots, *(slot.end for slot in clause.slots)})
    runs, runs_on = [], clause.text[:1].islower() or clause.heading.count("(") > clause.heading.count(")")
    for start, end in pairwise(cuts):
        text = wording[start:end].replace("\n", (" " if runs_on else ". ") * bool(clause.text))
        value = values.get(slots[start].name) if start in slots else None
        if value and value.endswith(".") and wording.startswith(".", end):
            value = value[:-1]
        runs.append(TextRun(value or text, start < lead, start in slots and not value))
    return [run for run in runs if run.text]
