"""From a template's clauses to a document's paragraphs: whole sentences, a title, and lines for signing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ....core.templates import SIGNATURES, Signer, Slot, TemplateClause
from ....ontology.meaning import load_meaning

_BLANK = "_" * 28
_HEAD = 5
_OPEN = re.compile(r"(?:^| )[a-z]+ .*[^.:;,\]\"”')]$|[ (][a-z]+$|^THIS [A-Z ]+$")
_CAPTION = re.compile(r"(?<=\.) ((?i:recitals|witnesseth|background)):?$")
_SHORT_LINE = 40
_LONGEST_TITLE = 100


def rejoined(clauses: Sequence[TemplateClause]) -> list[TemplateClause]:
    """Joins the parts of a sentence or a title that the copies' line breaks have cut."""
    whole: list[TemplateClause] = []
    for clause in clauses:
        if whole and not (clause.number or clause.heading) and _runs_on(whole[-1], clause):
            first = whole.pop()
            shift = len(first.wording) + 1
            slots = [replace(slot, start=slot.start + shift, end=slot.end + shift) for slot in clause.slots]
            clause = replace(first, text=f"{first.text} {clause.text}", slots=first.slots + slots)
        whole.append(clause)
    return whole


def _runs_on(first: TemplateClause, second: TemplateClause) -> bool:
    if not first.text or "signature" in (first.part, second.part):
        return False
    if first.part == "title":
        is_rest = second.text.isupper() and len(second.text) < _SHORT_LINE and first.text.isupper()
        return is_rest and bool(second.text == "TO" or load_meaning().marks.document.search(second.text))
    is_list_end = first.text.endswith((" and", " or")) and not second.text[:1].islower()
    return bool(_OPEN.search(first.text)) and not is_list_end


def signed(chosen: list[TemplateClause], signers: Sequence[Signer]) -> list[TemplateClause]:
    """The first signature block gets blank lines for each party, and any later one a single set."""
    clauses, due = [], [*signers, *[Signer("[Other party]", False)] * (len(signers) < 2)]
    for clause in chosen:
        if not (mark := next((slot for slot in clause.slots if slot.name == SIGNATURES), None)):
            clauses.append(clause)
            continue
        if text := clause.text[: mark.start].strip():
            clauses.append(replace(clause, text=text, slots=[s for s in clause.slots if s is not mark]))
        for name, is_company in due:
            lines = (
                [f"By: {_BLANK}", f"Name: {_BLANK}", f"Title: {_BLANK}"]
                if is_company
                else [f"Signature: {_BLANK}"]
            )
            slots = [Slot(name[1:-1], "party", 0, len(name))] * name.startswith("[")
            own = [(name, slots), *((line, []) for line in [*lines, f"Date: {_BLANK}"])]
            clauses += [
                TemplateClause(0, "key", "", line, part="signer" if line == name else "signing", slots=marked)
                for line, marked in own
                if line
            ]
        due = [Signer("", True)]
    return clauses


def titled(clauses: Sequence[TemplateClause]) -> list[TemplateClause]:
    """A title stands by itself, even if it was read as a heading. So does each line of a letter's head."""
    marks, laid_out = load_meaning().marks, []
    greeting = next(
        (place for place, each in enumerate(clauses[: 3 * _HEAD]) if "Dear " in each.text[:80]), 0
    )
    for place, clause in enumerate(clauses):
        line, titles = clause.heading or clause.text, [each.text for each in laid_out if each.part == "title"]
        is_named = marks.document.search(line) and len(line) < _LONGEST_TITLE and not clause.number
        is_due = not titles or (
            laid_out[-1].part == "title" and not marks.document.search(titles[-1].split()[-1])
        )
        if clause.part == "title" and clause.slots and not is_named:
            laid_out.append(replace(clause, part="preamble"))
        elif is_due and place < _HEAD and is_named and re.sub(r"\[.*?\]", "", line).isupper():
            laid_out += _as_lines(clause, "title")
        elif clause.heading == "Re":
            slots = [replace(slot, start=slot.start + 1, end=slot.end + 1) for slot in clause.slots]
            laid_out.append(replace(clause, heading="", text=f"Re: {clause.text}", slots=slots))
        elif (
            clause.heading
            and not clause.number
            and (place < greeting or (place < _HEAD and clause.text.isupper()))
        ):
            laid_out += _as_lines(clause, "preamble")
        elif caption := _CAPTION.search(clause.text):
            laid_out.append(replace(clause, text=clause.text[: caption.start()]))
            laid_out.append(TemplateClause(0, "key", caption[1], "", part=clause.part))
        else:
            laid_out.append(clause)
    return laid_out


def _as_lines(clause: TemplateClause, part: str) -> list[TemplateClause]:
    """Its heading, or else its text, as a line of this part; and then any text."""
    line = clause.heading or clause.text
    own = [slot for slot in clause.slots if slot.end <= len(line)]
    lead = len(line) + 1
    slots = [replace(slot, start=slot.start - lead, end=slot.end - lead) for slot in clause.slots[len(own) :]]
    rest = [replace(clause, heading="", slots=slots)] * bool(clause.heading and clause.text)
    return [replace(clause, part=part, heading="", text=line, slots=own), *rest]
