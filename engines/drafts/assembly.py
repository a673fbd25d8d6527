"""Puts a draft together, from one copy or from the clauses on which many agree."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...core.edits import party_mark
from ...core.meaning import Meaning
from ...core.phrases import listed
from ...core.templates import SIGNATURES, Slot, Template, TemplateClause
from ..templates.copies import Copy
from ..templates.slot_names import rename_slots
from .curation import curated
from .heads import ADDRESSEE
from .model import Model, model_of, tidied
from .proofreading import faults, names_left
from .signing import signers, with_lines_to_sign
from .wording import for_anyone

COPIES_READ = 12
"""A draft compares so many of a form's copies."""
_LEAST_AGREED = 0.8
_MOST_OWN = 0.25
_MOST_VAGUE = 2
"""A few slots that are known only by their kind or place are understood from their sentences."""
_VAGUE = re.compile(r"^(?:Date|Number|Amount|Other party)$|(?: details| in section \S+|, \d+\w\w)$")
_NAMELESS = re.compile(r"(?:Name|Details|Wording|Party)(?:$|,| in section)")
_MARK = re.compile(r"\[([^\[\]]+)\]")


class AssembledDraft(NamedTuple):
    """model: the copy that it follows, if any. is_rearranged: whether its clauses need new numbers.
    faults: what must be mended before it is sent.
    """

    paragraphs: list[TemplateClause]
    model: Model | None
    is_rearranged: bool
    faults: list[str]


def follows_a_copy(template: Template) -> bool:
    """Only many copies that agree give a wording that is better than any one of theirs."""
    sizes = [(each.share * len(each.text), each.share) for each in template.clauses]
    agreed = sum(size for size, share in sizes if share > 0.5)
    is_settled = template.documents > COPIES_READ and agreed >= _LEAST_AGREED * sum(size for size, _ in sizes)
    return template.source == "form" and not is_settled


def assembled(template: Template, copies: Sequence[Copy], optional: bool, meaning: Meaning) -> AssembledDraft:
    """It follows one of `copies`, or without any the template's usual clauses."""
    marks, model = meaning.marks, model_of(copies, meaning) if copies else None
    if model:
        rename_slots(model.paragraphs, template.changes)
        given = paragraphs = curated(model.paragraphs, template, optional, meaning)
    else:
        given = [clause for clause in template.clauses if _is_usual(clause, template, optional)]
        paragraphs = tidied(given, marks)
    is_rearranged = not model or model.is_cut or given != model.paragraphs
    slots: dict[str, Slot] = {}
    for slot in (slot for clause in given for slot in clause.slots if slot.name != SIGNATURES):
        slots.setdefault(slot.name, slot)
    parties = signers(paragraphs, slots, model.copy if model else None, marks)
    is_bilateral = ADDRESSEE in slots or any(
        marks.parties.search(each.text) for each in paragraphs[:COPIES_READ]
    )
    if any(each.part == "signature" for each in paragraphs) or (model and is_bilateral):
        paragraphs = with_lines_to_sign(paragraphs, parties)
    has_person = bool(model) and any(not each.is_company or each.name == "[Other party]" for each in parties)
    paragraphs = [replace(each, text=for_anyone(each.text, slots, has_person, marks)) for each in paragraphs]
    remarks = {mark for clause in given for mark in _MARK.findall(clause.wording)} - slots.keys()
    paragraphs = [_with_slots(each, slots, remarks) for each in paragraphs]
    rename_slots(
        paragraphs,
        [each for each in template.changes if each.slot not in {party_mark(name) for name in slots}],
    )
    found = faults(given, marks, is_rearranged) if template.source == "form" else []
    found += _unfit(paragraphs, model) if model else []
    return AssembledDraft(paragraphs, model, is_rearranged, found)


def _unfit(paragraphs: Sequence[TemplateClause], model: Model) -> list[str]:
    """Why the copies give no form, however well one of them reads."""
    own, whole = (sum(len(each.text) for each in part) for part in (model.own, model.paragraphs))
    names = dict.fromkeys(slot.name for each in paragraphs for slot in each.slots)
    vague = [f"[{name}]" for name in names if _VAGUE.search(name)]
    vague = vague if len(vague) > _MOST_VAGUE else [f"[{name}]" for name in names if _NAMELESS.match(name)]
    found = names_left(paragraphs)
    if own > _MOST_OWN * whole:
        found.append(f"{own / whole:.0%} of its wording is one deal's, which no other copy has.")
    if not any(each.part == "signer" for each in paragraphs):
        found.append("Its parties were not found, so it has no lines for signing.")
    if vague:
        found.append(f"The wording does not say what belongs in {listed(vague, _MOST_VAGUE + 1)}.")
    return found


def _is_usual(clause: TemplateClause, template: Template, optional: bool) -> bool:
    is_common = clause.prescribed or (clause.share > 0.5 and template.source != "standard")
    return clause.role in ("key", "optional" if optional else "key") or (
        clause.role != "dropped" and is_common
    )


def _with_slots(paragraph: TemplateClause, slots: Mapping[str, Slot], remarks: set[str]) -> TemplateClause:
    """Laying out has moved the slots and made some more. `remarks` are in brackets, and are no slots."""
    found = [
        replace(slots.get(mark[1]) or Slot(mark[1], "text", 0, 0), start=mark.start(), end=mark.end())
        for mark in _MARK.finditer(paragraph.wording)
        if mark[1] not in remarks
    ]
    return replace(paragraph, slots=found)
