"""A policy as lines: each sentence, bullet and table cell, with what the text around it says of it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from .language import english, expression
from .model import PolicyTermKind as Kind

_HEADED: tuple[Kind, ...] = ("exclusion", "excess", "fee", "limit")
_BULLET = r"[!•▪●◦■*✓✔✗✘×\uf0b7\uf0a7]"
_BREAK = re.compile(
    rf"(?<=[a-z0-9)][.;?]) (?=[A-Z])|(?=(?<!\S){_BULLET} \S)|(?<=[;:]) (?=(?:[-–]|\(?[a-z]\)) )"
)
_MARKER = re.compile(rf"^(?:{_BULLET}|[-–]|\(?[a-z]\)) ")
_LIKE_A_HEADING = re.compile(r"[A-Z][\w'’,&/-]*(?: [\w'’,&/()-]+){0,7}")
_RUN_ON_ROW = re.compile(r"(?<=[0-9]) (?=[A-Z][a-z][^|]* \| )")
_LAST_CAPITAL = re.compile(r" (?=[A-Z][^A-Z]*$)")
_LONGEST_LABEL = 80


worded = partial(expression, "policy_english")


@cache
def _signpost() -> re.Pattern[str]:
    """It starts with a capital, and no sentence runs on from it."""
    either = f"(?P<exclusion>{worded('not_covered').pattern})|(?P<benefit>{worded('covered').pattern})"
    return re.compile(rf"(?=[A-Z])(?i:{either})\b[:?]?(?! [a-z]{{2}})")


@cache
def _run_in_heading() -> re.Pattern[str]:
    """A few words with no stop, and then a capital that opens a sentence: `Hotel expenses If you ...`."""
    opener = worded("sentence_opener").pattern
    return re.compile(rf"(?!{opener}\b)[A-Z][a-z'’-]+(?: [a-z&][a-z'’-]*){{0,5}}(?= {opener}\b)")


class PolicyClause(NamedTuple):
    position: int
    parent: int | None
    number: str
    heading: str
    text: str


class Context(NamedTuple):
    """headings: the nearest first. kind: what a heading or a signpost such as "What is covered" announces."""

    headings: tuple[str, ...] = ()
    kind: Kind | None = None


class PolicyLine(NamedTuple):
    """lead_in: the line that opens its list. A cell with a value has its row's `label` and its `column`."""

    position: int
    text: str
    context: Context
    lead_in: str = ""
    label: str = ""
    column: str = ""


def lines_of(clauses: Sequence[PolicyClause]) -> Iterator[PolicyLine]:
    """Leaves out definitions, contents and the like, which speak of cover without giving it."""
    reader = _LineReader()
    following = [*(clause.heading or clause.text for clause in clauses[1:]), ""]
    for clause, after in zip(clauses, following, strict=False):
        if not clause.heading and _is_heading(clause.text, after):
            clause = clause._replace(heading=clause.text, text="")
        yield from (line for line in reader.read(clause) if _gives_cover(line.context))


def kind_announced(words: str) -> Kind | None:
    if signpost := _signpost().search(words[:1].upper() + words[1:]):
        return "exclusion" if signpost["exclusion"] else "benefit"
    return next((kind for kind in _HEADED if worded(f"{kind}_heading").search(words)), None)


def _is_heading(text: str, after: str) -> bool:
    """For a heading that only its type set apart."""
    opens_cover = _LIKE_A_HEADING.fullmatch(text) and worded("after_heading").match(after)
    is_question = _LIKE_A_HEADING.fullmatch(text.removesuffix("?")) and text.endswith("?")
    return bool(opens_cover or is_question or worded("section_heading").match(text))


def _gives_cover(context: Context) -> bool:
    return not worded("no_cover_heading").search(" ".join(context.headings[:1]))


class _LineReader:
    """Signposts and lead-ins are seldom marked as headings, so each holds until the next heading."""

    def __init__(self) -> None:
        self._context, self._lead_in = Context(), ""
        self._columns: list[str] = []
        self._section = Context()
        self._under: dict[int | None, Context] = {}

    def read(self, clause: PolicyClause) -> Iterator[PolicyLine]:
        heading, text = clause.heading, clause.text
        is_own_section = clause.parent is None and " " not in heading
        if _signpost().match(heading) and self._context.headings and not is_own_section:
            self._announce(heading)
        elif worded("section_heading").match(clause.number) or worded("section_heading").match(heading):
            run_in = None if heading else _run_in_heading().match(text)
            self._open(run_in[0] if run_in else heading, Context())
            self._section, text = self._context, text[run_in.end() :] if run_in else text
        elif heading:
            self._open(heading, self._under.get(clause.parent) or self._section)
        if heading or clause.number:
            self._under[clause.position] = self._context
        if " | " in text:
            for row in _RUN_ON_ROW.split(text):
                yield from self._row(clause.position, [cell.strip() for cell in row.split("|")])
        else:
            yield from self._prose(clause.position, text)

    def _open(self, heading: str, above: Context) -> None:
        if worded("general_heading").search(heading):
            above = self._section = Context()
        kind = kind_announced(heading) or (above.kind if above.kind == "exclusion" else None)
        headings = (heading, *above.headings) if heading else above.headings
        self._context, self._lead_in, self._columns = Context(headings, kind), "", []

    def _announce(self, signpost: str) -> None:
        """A signpost shows that definitions and the like have ended, even if no heading did."""
        headings = self._context.headings if _gives_cover(self._context) else ()
        if worded("whole_section").search(signpost) and self._section.headings:
            headings = self._section.headings
        self._context, self._lead_in = Context(headings, kind_announced(signpost)), ""

    def _prose(self, position: int, text: str) -> Iterator[PolicyLine]:
        start = 0
        for signpost in _signpost().finditer(text):
            if not text[: signpost.start()].endswith(tuple("\"“‘'")):
                yield from self._sentences(position, text[start : signpost.start()])
                self._announce(signpost[0])
                start = signpost.end()
        yield from self._sentences(position, text[start:])

    def _sentences(self, position: int, text: str) -> Iterator[PolicyLine]:
        pending = ""
        for piece in filter(None, map(str.strip, _BREAK.split(text))):
            piece, pending = pending + piece, ""
            if piece.endswith(".") and piece[:-1].rpartition(" ")[2].lower() in english().abbreviations:
                pending = piece + " "
                continue
            if (run_in := _run_in_heading().match(piece)) and not self._lead_in:
                self._open(run_in[0], self._section)
                piece = piece[run_in.end() + 1 :]
            words = _MARKER.sub("", piece)
            if words == piece and words[:1].isupper() and worded("new_statement").match(words):
                self._lead_in = ""
            yield PolicyLine(position, words, self._context, self._lead_in)
            if words.endswith(":"):
                self._lead_in = words if words == piece or not self._lead_in else self._lead_in
        if pending:
            yield PolicyLine(position, pending.strip(), self._context, self._lead_in)

    def _row(self, position: int, cells: list[str]) -> Iterator[PolicyLine]:
        """A row of headings, of a label and its values, or of prose under a signpost for each column."""
        sides = [kind_announced(name) if _signpost().match(name) else None for name in self._columns]
        first = next((at for at, cell in enumerate(cells) if at and worded("value_cell").search(cell)), 0)
        if all(map(_signpost().fullmatch, cells)) or not (
            first or self._columns or max(map(len, cells)) > _LONGEST_LABEL
        ):
            self._columns = cells
        elif first and not any(sides) and len(cells[first - 1]) <= 2 * _LONGEST_LABEL:
            label = cells[first - 1]
            if not self._columns and first > 1 and first == len(cells) - first + 1:
                *last, label = _LAST_CAPITAL.split(label, maxsplit=1)
                self._columns = [*cells[: first - 1], *last]
            elif first > 1:
                label = ": ".join(cells[:first])
            values = cells[first:]
            names = self._columns[-len(values) :] if len(self._columns) > len(values) else [""] * len(values)
            for value, name in zip(values, names, strict=True):
                yield PolicyLine(position, value, self._context, self._lead_in, label, name)
        else:
            outer = self._context
            for at, cell in enumerate(cells):
                self._context = outer._replace(
                    kind=sides[at] if at < len(sides) and sides[at] else outer.kind
                )
                self._lead_in = ""
                yield from self._prose(position, cell)
            self._context, self._lead_in = outer, ""
