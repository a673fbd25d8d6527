"""Takes out of a copy what is no part of its form: filing headers, page furniture and signatures."""

import re
from functools import lru_cache

from ...core.meaning import Marks
from ...core.templates import SIGNATURES
from .copies import Copy

_HEAD = 6
_LINE = 160
_LONGEST_LEGEND = 650
_SENTENCE = re.compile(r"(?<=[a-z\d)]{2}[.:])\s+(?=[^a-z])|(?<=[A-Z]{5}[.:])\s+")
_BINDS = re.compile(r"\b(?:shall|will|must|may|agrees?|waives?|acknowledges?)\b", re.IGNORECASE)
_PLAIN = re.compile(r"\b[a-z]{2,}\b")
_PAGE_NUMBER = re.compile(r"-? ?\d{1,2} ?-?")
_GONE = ("", "")


def without_furniture(copy: Copy, marks: Marks) -> Copy:
    """Every clause keeps its position. A signature block keeps its statements, and then has one slot."""
    wordings, parts, numbers = list(copy.wordings), list(copy.parts), list(copy.numbers)
    _drop_filing_header(wordings, numbers, marks)
    if wordings and not numbers[-1] and _PAGE_NUMBER.fullmatch("".join(wordings[-1])):
        wordings[-1] = _GONE
    last = -2
    for position in _signature_blocks(copy, marks):
        statements = _statements(" ".join(wordings[position]).strip(), marks)
        if position == last + 1:
            wordings[last] = "", wordings[last][1].removesuffix(f"[{SIGNATURES}]").strip()
        wordings[position], parts[position] = ("", f"{statements} [{SIGNATURES}]".strip()), "signature"
        last = position
    for position, (heading, text) in enumerate(wordings):
        is_line = len(text) < _LINE or (len(text) < _LONGEST_LEGEND and "reatment" in text)
        if is_line and not numbers[position] and _is_furniture(heading, text, marks.furniture):
            wordings[position] = _GONE
    return copy._replace(wordings=wordings, parts=parts, numbers=numbers)


@lru_cache(maxsize=4096)
def _is_furniture(heading: str, text: str, furniture: re.Pattern[str]) -> bool:
    return bool(furniture.fullmatch(f"{heading} {text}".strip()))


def _drop_filing_header(wordings: list[tuple[str, str]], numbers: list[str], marks: Marks) -> None:
    """The lines above a filing's label describe the filing. They go if the document names itself below."""
    for position, (heading, text) in enumerate(wordings[:_HEAD]):
        line = " ".join(filter(None, [numbers[position], heading, text]))
        is_number_of_label = (
            position
            and numbers[position]
            and marks.filing_label.fullmatch("".join([*wordings[position - 1], " ", numbers[position]]))
        )
        if not (is_number_of_label or marks.filing_label.match(line)):
            continue
        if numbers[position]:
            numbers[position] = ""
        else:
            wordings[position] = (
                marks.filing_label.sub("", heading, 1),
                marks.filing_label.sub("", text, 1) if not heading else text,
            )
        below = " ".join(" ".join(each)[:_LINE] for each in wordings[position : position + _HEAD])
        if marks.document.search(below) and all(len(text) < _LINE for _, text in wordings[:position]):
            wordings[:position] = [_GONE] * position


def _signature_blocks(copy: Copy, marks: Marks) -> list[int]:
    """Their positions. In a letter that has none, the last line of bare names is one."""
    found = [
        position
        for position, (part, (heading, text)) in enumerate(zip(copy.parts, copy.wordings, strict=True))
        if part == "signature" or "/s/" in text or "/S/" in text or "/s/" in heading.lower()
    ]
    if found or len(copy.wordings) < _HEAD or copy.numbers[-1]:
        return found
    last = " ".join(copy.wordings[-1])
    is_names = not _PLAIN.search(last) and len(last) < _LINE and bool(marks.company.search(last))
    return [len(copy.wordings) - 1] * is_names


def _statements(block: str, marks: Marks) -> str:
    """The sentence that opens it, and any later one that binds someone."""
    kept = []
    block = marks.page_break.sub("", block).strip()
    if closing := marks.closing.match(block):
        kept.append(closing[0])
    for sentence in _SENTENCE.split(block):
        if signing := marks.signing.search(sentence):
            words = list(_PLAIN.finditer(sentence, 0, signing.start()))
            sentence = f"{sentence[: words[-1].end()]}." if len(words) > 8 else ""
        is_prose = 3 * len(_PLAIN.findall(sentence)) > max(9, sentence.count(" ")) or "WHEREOF" in sentence
        if is_prose and (block.startswith(sentence[:-1]) or _BINDS.search(sentence) or "WHEREOF" in sentence):
            kept.append(sentence)
    return " ".join(kept)
