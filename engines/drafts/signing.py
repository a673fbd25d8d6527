"""Lines for signing, laid out afresh for the parties that a draft names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...core.meaning import Marks
from ...core.templates import SIGNATURES, Slot, TemplateClause
from ..templates.blanks import companies
from ..templates.copies import Copy
from .heads import ADDRESSEE
from .paragraphs import LINE, is_prose, line, words_of
from .tables import LONG_AGREEMENT, is_annex

_MARK = f"[{SIGNATURES}]"
_BLANK = "_" * 28
_OPENING = 25
_LONGEST_NAME = 300
_LONGEST_TAIL = 2000
_FIRST_TO_SIGN = 4
_CAPACITY = re.compile(
    r"(?:(?![A-Z]{3})[^;]){0,90}?\bas (?:the )?((?:[A-Za-z]+ )?(?i:agent|trustee|guarantor))\b"
)


class Signer(NamedTuple):
    name: str
    is_company: bool


def with_signatures_gathered(paragraphs: Sequence[TemplateClause], marks: Marks) -> list[TemplateClause]:
    """Where signatures stood, only the statements among them stay, and then one mark."""
    kept: list[TemplateClause] = []
    is_signing = False
    for place, paragraph in enumerate(paragraphs):
        if is_signing and words_of(paragraph).casefold().rstrip(":") == "acceptance":
            continue
        text = marks.before_signing.sub("", words_of(paragraph).removesuffix(_MARK).strip())
        closing = marks.closing.match(text) if len(text) < _LONGEST_NAME else None
        is_blank = marks.signing.search(text) and not is_prose(text) and place > _FIRST_TO_SIGN
        is_accepted = is_signing and marks.acceptance.match(paragraph.text) and not paragraph.number
        if paragraph.part == "signature" or closing or marks.witness.match(text) or is_blank or is_accepted:
            while not is_signing and kept and _is_name_line(kept[-1]):
                kept.pop()
            if is_signing:
                kept.pop()
                text = paragraph.text.removesuffix(_MARK).strip()
                has_witness = any(marks.witness.match(each.text) for each in kept[-3:])
                text *= bool(marks.acceptance.match(text) or (marks.witness.match(text) and not has_witness))
            if (
                statement := closing[0]
                if closing and not is_signing
                else ""
                if is_blank or "Signatory Name" in text
                else text
            ):
                kept.append(line(statement, "acceptance" if statement[:2] == "I " else "body"))
            kept.append(line(_MARK, "signature"))
            is_signing = True
        elif not is_signing or is_annex(paragraph, marks) or _opens_more(paragraphs[place : place + 2]):
            kept.append(paragraph)
            is_signing = False
    while kept and not kept[-1].number and not is_prose(words_of(kept[-1])) and _is_stray(kept[-1]):
        kept.pop()
    return _without_false_marks(kept, marks)


def _without_false_marks(paragraphs: list[TemplateClause], marks: Marks) -> list[TemplateClause]:
    """A name and a title between two sections are someone to contact. And what stands between a long
    agreement's signatures and its annexes is a list of them, or a notary's.
    """
    places = [n for n, each in enumerate(paragraphs) if each.text == _MARK]
    for count, (place, later) in enumerate(pairwise(places), 1):
        before, between = paragraphs[place - 1].text, paragraphs[place + 1 : later]
        is_announced = re.search(r"(?i)\b(?:witness|sign|execut)", before) or marks.closing.match(before)
        if (
            is_announced
            or any(is_annex(each, marks) for each in between)
            or next((each.number for each in between if each.number), "1") == "1"
        ):
            break
        paragraphs[place] = line(f"[Contact details {count}]", "body")
    place = next((n for n, each in enumerate(paragraphs) if each.text == _MARK), len(paragraphs))
    end = next((n for n in range(place, len(paragraphs)) if is_annex(paragraphs[n], marks)), len(paragraphs))
    sizes = [len(each.text) for each in paragraphs]
    if sum(sizes[:place]) > LONG_AGREEMENT and sum(sizes[place:end]) < _LONGEST_TAIL:
        del paragraphs[place + 1 : end]
    return paragraphs


def _is_stray(paragraph: TemplateClause) -> bool:
    return (
        paragraph.part == "body"
        and not paragraph.text.endswith((".", "]", "”", '"'))
        and " | " not in paragraph.text
    )


def _opens_more(paragraphs: Sequence[TemplateClause]) -> bool:
    """Whether the first of two is a sentence, or the heading of the second, which is one."""
    first, *rest = paragraphs
    return _is_statement(first) or (bool(first.heading) and not first.text and any(map(_is_statement, rest)))


def _is_name_line(paragraph: TemplateClause) -> bool:
    text = words_of(paragraph)
    return not (paragraph.number or is_prose(text) or " | " in text or re.search(r"\d|:$|^\[", text))


def _is_statement(paragraph: TemplateClause) -> bool:
    return (
        is_prose(paragraph.text)
        and paragraph.text.count(" ") > 12
        and paragraph.text.rstrip('"”)').endswith((".", ":"))
        and not re.search(r"(?i)\bby:|\bsignatory name", paragraph.text)
    )


def signers(
    paragraphs: Sequence[TemplateClause], slots: Mapping[str, Slot], copy: Copy | None, marks: Marks
) -> list[Signer]:
    """The parties that the opening words name, the companies first. `copy`: the one that is followed."""
    known = [name for name in (copy.values("party") if copy else ()) if marks.organisation.search(name)]
    head = [each.text for each in paragraphs[:_OPENING] if each.part != "title"]
    first = next(
        (n for n, text in enumerate(head) if is_prose(text) and _parties(text, slots, known, marks)), 0
    )
    wording = " ".join(head[first : first + 1])
    for more in head[first + 1 : first + 5]:
        if len(_parties(wording, slots, known, marks)) < 2 or not wording.endswith((".", ":", ";", "; and")):
            wording += f" {more}"
    found = _signing(_parties(wording, slots, known, marks), slots, copy)
    if ADDRESSEE in slots:
        firms = [each for each in found if each.is_company and each.name != f"[{ADDRESSEE}]"]
        found = [*firms, Signer(f"[{ADDRESSEE}]", False)]
    if (offeror := _by_role(slots, marks.offeror, True)) and not any(each.name[0] != "[" for each in found):
        found = [
            *offeror,
            *(each for each in found if not each.is_company),
            *_by_role(slots, marks.offeree, False),
        ]
    if not any(each.is_company for each in found):
        everywhere = _parties("; ".join(each.text for each in paragraphs), slots, known, marks)
        named = [each for each in everywhere if each.is_company and each.name[0] != "["]
        found += [*named, Signer("[Company]", True)][:1]
    if group := marks.lenders.search(wording):
        found.append(Signer(f"[Name of each {group[1].title()}]", True))
    if len(found) < 2:
        role = re.search(r"[\"“](Employee|Executive|Consultant)[\"”]", wording)
        found += [
            *_by_role(slots, marks.offeree, False),
            Signer(f"[{role[1] if role else 'Other party'}]", not role),
        ][:1]
    return sorted(dict.fromkeys(found), key=lambda each: not each.is_company)


def _by_role(slots: Mapping[str, Slot], role: re.Pattern[str], is_company: bool) -> list[Signer]:
    return [Signer(f"[{name}]", is_company or "ustomer" in name) for name in slots if role.fullmatch(name)]


def _signing(parties: list[Signer], slots: Mapping[str, Slot], copy: Copy | None) -> list[Signer]:
    """Without the companies that are only mentioned, where the copy's signatures tell."""
    blocks = (
        [" ".join(each) for each, part in zip(copy.wordings, copy.parts, strict=True) if part == "signature"]
        if copy
        else []
    )
    signed = _letters(" ".join(blocks))
    names = {
        each: slot.example if (slot := slots.get(each.name[1:].partition("]")[0])) else each.name
        for each in parties
    }
    found = [each for each in parties if not each.is_company or _letters(names[each])[:12] in signed]
    firms = [each for each in parties if each.is_company]
    return (
        [each for each in parties if each in found or each in firms[:1]]
        if set(firms) & set(found)
        else parties
    )


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())


def _parties(wording: str, slots: Mapping[str, Slot], known: Sequence[str], marks: Marks) -> list[Signer]:
    places = [(start, end, True) for start, end in companies(wording, marks)]
    for name in known:
        if (at := wording.find(name)) >= 0 and not any(
            at < end and start < at + len(name) for start, end, _ in places
        ):
            places += [(at, at + len(name), True)] * (
                not marks.no_company.search(wording[: at + len(name)][-LINE:])
            )
    for mark in re.finditer(r"\[([^\[\]]+)\]", wording):
        if (slot := slots.get(mark[1])) and slot.type == "party":
            places.append(
                (*mark.span(), bool(marks.organisation.search(slot.example or wording[mark.end() :][:40])))
            )
    found: dict[str, Signer] = {}
    for start, end, is_company in sorted(places):
        name, capacity = wording[start:end], _CAPACITY.match(wording, end)
        name += f", as {capacity[1].title()}" if capacity and is_company and "[" not in capacity[0] else ""
        if not re.search(
            r"(?i)(?:subsidiary (?:of|named)|formerly|successor to|division of)[\w ]{0,12}$", wording[:start]
        ):
            found.setdefault(_letters(wording[start:end]), Signer(name, is_company))
    return [
        each
        for key, each in found.items()
        if not any(key != other and key.endswith(other) for other in found)
    ]


def with_lines_to_sign(
    paragraphs: Sequence[TemplateClause], parties: Sequence[Signer]
) -> list[TemplateClause]:
    """The last of the parties to a letter signs below the words by which they accept it."""
    laid_out = list(paragraphs)
    if not any(each.text == _MARK for each in laid_out):
        laid_out.append(line(_MARK, "signature"))
    first, *later = (n for n, each in enumerate(laid_out) if each.text == _MARK)
    if (
        later
        and later[0] - first <= _FIRST_TO_SIGN
        and all(each.part != "annex" for each in laid_out[first : later[0]])
    ):
        del laid_out[first]
        first = later[0] - 1
    before, after = laid_out[:first], laid_out[first + 1 :]
    accepted = [each for each in before if each.part == "acceptance"]
    if not accepted and any(each.part == "addressee" for each in before):
        accepted = [line("Agreed and accepted:", "acceptance")]
    laid_out = [each for each in before if each.part != "acceptance"]
    laid_out += [*_lines(parties[:-1]), *accepted, *_lines(parties[-1:])]
    is_annexed = False
    for each in after:
        is_annexed |= each.part == "annex"
        laid_out += _lines([Signer("", True)] if is_annexed else parties) if each.text == _MARK else [each]
    return laid_out


def _lines(parties: Sequence[Signer]) -> Iterator[TemplateClause]:
    for name, is_company in parties:
        yield from [line(name, "signer")] * bool(name)
        for label in ("By", "Name", "Title", "Date") if is_company else ("Signature", "Date"):
            yield line(f"{label}: {_BLANK}", "signing")
