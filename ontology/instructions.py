"""An amendment as a list of changes: what each points to, what it does, and its new wording."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from ..core.records import Clause
from .amending import worded
from .language import english

Action = Literal["replace", "reword", "substitute", "delete", "add", "other", "state"]
"""reword: one sentence is replaced. other: a change that cannot be made in the text.
state: a clause with no word of change.
"""

_LONGEST_HEADING = 60
_QUOTATION = re.compile(r"[\"“][^\"“”]*(?:[\"”]|$)")
_SENTENCE_START = re.compile(r"^|(?<=[A-Za-z)_]{2}[.;] )(?=[A-Z])|(?<=__ )(?=Section )")
_FULL_STOP = re.compile(r"\b(\w+)[)\"”]*\.[\"”]? (?=[A-Z])")
_OPENS_QUOTE = re.compile(r"[\"“](?![^\"“”]{1,60}[\"”] (?:means|shall|has|is)\b)")
_CLOSES_QUOTE = re.compile(r"[\"”][.;]?(?: and)?$")
_LABELS = re.compile(r"\d+[a-z]?(?:\.\d+)*|[^\W\d]+")


class NewWording(NamedTuple):
    """A paragraph, at its `position` in the amendment."""

    position: int
    number: str
    heading: str
    text: str


class Instruction(NamedTuple):
    """lead: the instruction, without its new wording. sections: each as its labels, such as `("3", "a")`.

    definition: a defined term or a heading that it names. swaps: pairs of old and new words.
    paper: the title of the agreement whose section it names, if it does.
    """

    position: int
    action: Action
    lead: str
    sections: tuple[tuple[str, ...], ...] = ()
    definition: str | None = None
    paper: str = ""
    swaps: tuple[tuple[str, str], ...] = ()
    wording: tuple[NewWording, ...] = ()

    @property
    def passage(self) -> str:
        paragraphs = (f"{each.number} {each.heading} {each.text}" for each in self.wording)
        return " ".join(" ".join([self.lead, *paragraphs]).split())


def labels_of(number: str) -> tuple[str, ...]:
    """`("3.1", "a")` for `Section 3.01(a)`."""
    labels = _LABELS.findall(worded("section_word").sub("", number).lower())
    return tuple(re.sub(r"(?<=\.)0+(?=\d)|\.0$", "", label) for label in labels)


def changes_of(clauses: Sequence[Clause]) -> Iterator[Instruction]:
    places = [(position, piece) for position, clause in enumerate(clauses) for piece in _pieces(clause)]
    for change in _changes([piece for _, piece in places]):
        wording = (each._replace(position=places[each.position][0]) for each in change.wording)
        yield change._replace(position=places[change.position][0], wording=tuple(wording))


def _pieces(clause: Clause) -> Iterator[Clause]:
    """A paragraph is cut before each further instruction that has run on into it."""
    cuts = [
        start
        for start, sentence in _changing_sentences(_unquoted(clause.text))
        if start and _is_pointed(sentence) and not worded("completes").match(sentence)
    ]
    for start, end in pairwise([0, *cuts, None]):
        piece = clause._replace(number="", heading="") if start else clause
        yield piece._replace(text=clause.text[start:end].strip())


def _changes(clauses: Sequence[Clause]) -> Iterator[Instruction]:
    """What comes before the first instruction only recites, unless there is no instruction."""
    starts = [_instruction_start(_line(clause)) for clause in clauses]
    position = next((index for index, start in enumerate(starts) if start is not None), 0)
    while position < len(clauses):
        clause, start = clauses[position], starts[position]
        change = None
        if start is not None:
            change = _change(clauses, position, _line(clause)[start:])
        elif clause.role == "body" and not worded("no_change").search(_line(clause)):
            change = Instruction(position, "state", _line(clause))
        if change and not worded("about_itself").search(change.lead):
            yield change
        position = 1 + max([position, *(each.position for each in (change.wording if change else ()))])


def _line(clause: Clause) -> str:
    """The reader may have taken an instruction's first words for a heading."""
    joint = ". " if clause.text[:1].isupper() and not worded("section").search(clause.heading) else " "
    return joint.join(filter(None, [clause.heading, clause.text]))


def _unquoted(text: str) -> str:
    return _QUOTATION.sub(lambda found: '"' + "_" * (len(found[0]) - 1), text)


def _changing_sentences(bare: str) -> Iterator[tuple[int, str]]:
    starts = [found.start() for found in _SENTENCE_START.finditer(bare)]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        if worded("changes").search(bare[start:end]) and not worded("no_change").search(bare[start:end]):
            yield start, bare[start:end]


def _instruction_start(line: str) -> int | None:
    """Where the first sentence that changes something starts. A short heading stays with it."""
    start = next((start for start, _ in _changing_sentences(_unquoted(line))), None)
    return None if start is None or worded("recital").match(line) else start * (start > _LONGEST_HEADING)


def _instructing(bare: str) -> str:
    """The words that can name what is changed. Those after `is deleted` name something else."""
    return " ".join(worded("is_deleted").split(sentence)[0] for _, sentence in _changing_sentences(bare))


def _is_pointed(line: str) -> bool:
    """Whether it is an instruction that names its clause."""
    names = worded("section").search(_unquoted(line)) or worded("definition").search(line)
    return bool(names and worded("edits").search(_unquoted(line)))


def _change(clauses: Sequence[Clause], position: int, line: str) -> Instruction:
    bare = _unquoted(line)
    verb = worded("changes").search(bare)
    opening = worded("opens_wording").search(bare, verb.start() if verb else 0)
    lead, rest = (line[: opening.end()], line[opening.end() :].strip()) if opening else (line, "")
    sections = _sections(_instructing(bare if _is_pointed(rest) else bare[: len(lead)]))
    definition, paper = worded("definition").search(lead), worded("of_paper").search(bare[: len(lead)])
    change = Instruction(
        position, "other", line, sections, definition and definition["name"], paper[1] if paper else ""
    )
    if _is_pointed(rest):
        return change
    if swaps := _swaps(line, bare):
        return change._replace(action="substitute", swaps=swaps)
    is_pointed = bool(sections or definition)
    has_wording = opening and (is_pointed or worded("adds").search(lead))
    wording = tuple(_wording(clauses, position, rest, sections)) if has_wording else ()
    change = change._replace(lead=lead if wording else line, wording=wording)
    instruction = _unquoted(worded("definition").sub("", lead))
    return change._replace(action=_action(instruction, bool(wording)))


def _sections(bare: str) -> tuple[tuple[str, ...], ...]:
    """`Sections 3(a) and 4` are two. One of a schedule is none of the agreement's own."""
    found = []
    for named in worded("section").finditer(bare):
        numbers, end = [named["number"]], named.end()
        while further := worded("further_section").match(bare, end):
            numbers, end = [*numbers, further["number"]], further.end()
        if not worded("of_attachment").match(bare, end):
            found += map(labels_of, numbers)
    return tuple(dict.fromkeys(found))


def _swaps(line: str, bare: str) -> tuple[tuple[str, str], ...]:
    """A change of figures counts only in the instruction itself, and not in wording that it quotes."""
    line = worded("definition").sub(lambda found: "_" * len(found[0]), line)
    pairs = (
        [words.strip('"“” ').rstrip(".,;") for words in found.groups() if words][::order]
        for name, order in (("substitution", 1), ("substitution_for", -1))
        for found in worded(name).finditer(line)
        if found[0][0] in '"“' or bare[found.start()] != "_"
    )
    return tuple((old, new) for old, new in pairs)


def sentences_of(text: str) -> list[str]:
    """A full stop after an abbreviation or an initial ends none."""
    stops = (
        found.end()
        for found in _FULL_STOP.finditer(text)
        if found[1].lower() not in english().abbreviations and not (len(found[1]) == 1 and found[1].isalpha())
    )
    return [text[start:end].strip() for start, end in pairwise([0, *stops, None])]


def _action(instruction: str, has_wording: bool) -> Action:
    deletes, adds, displaces = (worded(name).search(instruction) for name in ("deletes", "adds", "displaces"))
    if has_wording and adds and not (deletes or displaces):
        return "add"
    replaces = has_wording and (deletes or displaces or worded("rewrites").search(instruction))
    if parts := worded("part_of_clause").findall(worded("section").sub("", instruction)):
        return (
            "reword"
            if replaces and len(parts) == 1 and worded("one_sentence").search(instruction)
            else "other"
        )
    if replaces:
        return "replace"
    is_alone = len(worded("edits").findall(instruction)) < 2
    is_whole = is_alone and not (has_wording or adds or displaces or '"' in instruction)
    return "delete" if deletes and is_whole else "other"


def _wording(
    clauses: Sequence[Clause], position: int, rest: str, sections: Sequence[tuple[str, ...]]
) -> Iterator[NewWording]:
    """It ends with its quotation, or else before the amendment's next point."""
    paragraphs = [NewWording(position, "", "", rest)] if rest else []
    own = clauses[position]
    for at in range(position + 1, len(clauses)):
        is_quoted = bool(paragraphs and _OPENS_QUOTE.match(paragraphs[0].heading or paragraphs[0].text))
        clause = clauses[at]
        if (is_quoted and _CLOSES_QUOTE.search(paragraphs[-1].text)) or clause.role == "signature":
            break
        if _is_pointed(_line(clause)) or (
            not is_quoted and _is_next_point(clause, own, sections, paragraphs)
        ):
            break
        paragraphs.append(NewWording(at, clause.number, clause.heading, clause.text))
    for each in paragraphs:
        text = each.text[1:] if _OPENS_QUOTE.match(each.text) else each.text
        yield each._replace(text=_CLOSES_QUOTE.sub("", text) if each is paragraphs[-1] else text)


def _is_next_point(
    clause: Clause, own: Clause, sections: Sequence[tuple[str, ...]], taken: Sequence[NewWording]
) -> bool:
    if worded("no_change").match(_line(clause)) or worded("about_itself").search(_line(clause)):
        return True
    labels = labels_of(clause.number)
    if not labels:
        return bool(taken and (clause.heading or not own.number) and clause.depth <= own.depth)
    if not taken and any(labels[-1] in section for section in sections):
        return False
    is_below = any(labels[0].startswith(f"{section[0]}.") for section in sections if section)
    return not is_below and clause.depth <= own.depth and (labels[0][0].isdigit() or own.number[:1] == "(")
