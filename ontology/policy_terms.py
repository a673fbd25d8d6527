"""A policy's benefits, limits, excesses, exclusions and fees, each with what it is for."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from .analysis import ANY_DOLLAR
from .language import either, plain
from .model import Ontology
from .model import PolicyTermKind as Kind
from .policy_lines import PolicyClause, PolicyLine, kind_announced, lines_of, worded
from .values import Value, decimal_text, find_values

_ANY_CLAIM, _OWN_DAMAGE = "any claim", "accidental damage"
_MAIN_EXCESSES = ("total excess", "compulsory excess", _ANY_CLAIM, _OWN_DAMAGE)
"""The subjects of an excess that is the policy's own, from the most telling."""
_LABELS: dict[str, Kind | None] = {"excess": "excess", "fee": "fee", "limit": "limit", "other": None}
_END_OF_PURPOSE = re.compile(r" [A-Z]|[;,] | (?:and|or|but) (?=(?:an?|up to|the first|)\W*$)")
_ABOUT_SHARE = 0.15
"""The share of its clauses in which a document must speak of insurance, to be read as a policy."""

Figure = tuple[int, int, Value]


class PolicyTerm(NamedTuple):
    """number: none if a formula sets it. basis: such as `per person`. plan: its column in a table."""

    position: int
    kind: Kind
    subject: str | None
    section: str | None
    plan: str | None
    text: str
    number: float | None = None
    unit: str | None = None
    basis: str | None = None
    is_main: bool = False


_SCHEMA = {"item_id": pl.Int64} | dict.fromkeys(PolicyTerm._fields, pl.String)
_SCHEMA |= {"position": pl.Int32, "number": pl.Float64, "is_main": pl.Boolean}
_EXCESS_SCHEMA = {"item_id": pl.Int64, "position": pl.Int64, "value": pl.String, "unit": pl.String}


def policy_terms(
    ontology: Ontology, clauses: pl.DataFrame, wordings_of: Callable[[pl.DataFrame], pl.DataFrame]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each item's terms, and its main excess as a finding. With no `cover_subjects` there are none."""
    rows, excesses = [], []
    if ontology.cover_subjects:
        reader = PolicyReader(ontology)
        wordings = wordings_of(clauses.select("wording_id").unique())
        texts = clauses.join(wordings, on="wording_id")
        texts = texts.sort("item_id", "position").select("item_id", *PolicyClause._fields)
        for item_id, own in texts.rows_by_key("item_id").items():
            terms = reader.read([PolicyClause(*clause) for clause in own])
            rows += [(item_id, *term) for term in terms]
            if main := _main_excess(terms):
                excesses.append((item_id, main.position, decimal_text(Decimal(str(main.number))), main.unit))
    found = pl.DataFrame(excesses, _EXCESS_SCHEMA, orient="row")
    return (
        pl.DataFrame(rows, _SCHEMA, orient="row").drop("is_main"),
        found.with_columns(term=pl.lit("excess"), is_best=True),
    )


class PolicyReader:
    def __init__(self, ontology: Ontology) -> None:
        self._subjects = ontology.cover_subjects
        self._names = {
            plain(phrase).lower(): name
            for name, entry in self._subjects.items()
            for phrase in (name, *entry.phrases)
        }
        self._phrase = re.compile(rf"\b({either(self._names)})(?:e?s)?\b")

    def read(self, clauses: Sequence[PolicyClause]) -> list[PolicyTerm]:
        about = [each for each in clauses if worded("about_policies").search(f"{each.heading} {each.text}")]
        if len(about) < _ABOUT_SHARE * len(clauses):
            return []
        lines = [line for line in lines_of(clauses) if not worded("no_term").search(line.text)]
        terms: list[PolicyTerm] = []
        for line, figures in zip(lines, _figures(lines), strict=True):
            if terms and terms[-1].number and worded("carries_on").match(line.text):
                line = line._replace(context=line.context._replace(kind=terms[-1].kind))
            terms += self._terms(line, figures)
        return list(dict.fromkeys(terms))

    def _terms(self, line: PolicyLine, figures: list[Figure]) -> Iterator[PolicyTerm]:
        stance = _stance(line)
        counted = list(self._counted(line, figures, stance))
        if line.text.endswith(":"):
            stance = stance if stance == "benefit" and counted else None
        if not counted and worded("unstated_excess").search(line.text):
            yield _term(line, "excess", self._subject("excess", line, line.text))
        elif stance == "benefit" and all(term.kind == "limit" for term in counted):
            yield _term(line, "benefit", self._subject("benefit", line, line.text))
        elif stance == "exclusion" and not counted:
            perils = [name for name in self._named(line.text, "exclusion") if self._subjects[name].of]
            for subject in perils or [self._subject("exclusion", line, line.text)]:
                yield _term(line, "exclusion", subject)
        yield from counted

    def _counted(self, line: PolicyLine, figures: list[Figure], stance: Kind | None) -> Iterator[PolicyTerm]:
        """A figure is of the kind that its label gives, or else that of the last one or of what is above."""
        text, kind = line.text, _kind_above(line, stance)
        may_limit = stance or line.label or worded("speaks_of_limit").search(f"{line.lead_in} {text}")
        for index, (start, end, value) in enumerate(figures):
            before = text[figures[index - 1][1] if index else 0 : start]
            after = text[end : figures[index + 1][0] if index + 1 < len(figures) else None]
            label = own[0] if (own := worded("label_after").match(after)) else ""
            kind = _labelled(label or before, kind)
            if not kind or (kind == "limit" and not may_limit and line.context.kind != "limit"):
                continue
            if value.type == "duration" and not (kind == "limit" and (stance or line.label)):
                continue
            tail = _END_OF_PURPOSE.split(after, maxsplit=1)[0]
            near = [label, tail if worded("purpose").search(tail) else "", before]
            basis = worded("basis").match(after)
            whole = text if len(figures) == 1 or kind == "limit" else ""
            subject = self._narrowed(self._subject(kind, line, *near, whole), [line.label, *near, whole])
            column = plan[1] if (plan := worded("plan_after").match(after)) else line.column
            term = _term(line._replace(column=column), kind, subject)._replace(
                number=float(value.value) if value.value and not worded("formula").search(text) else None,
                unit=ANY_DOLLAR if value.any_dollar else value.unit,
                basis=basis and basis[0].strip().lower(),
            )
            yield self._as_excess(term, line, " ".join([line.label, *near])) if kind == "excess" else term

    def _as_excess(self, term: PolicyTerm, line: PolicyLine, near: str) -> PolicyTerm:
        """It is the main one only if nothing ties it to one kind of claim, driver, plan or case."""
        heading = "".join(line.context.headings[:1])
        section = {*self._named(heading, "excess")}
        ties = {*self._named(near, "excess"), *(() if _OWN_DAMAGE in section else section)}
        is_tied = not ties <= {*_MAIN_EXCESSES}
        if (
            is_tied
            or term.plan
            or term.number is None
            or worded("condition").search(f"{line.lead_in} {line.label} {line.text}")
        ):
            return term
        if term.subject in self._subjects and term.subject != _ANY_CLAIM:
            return term._replace(is_main=term.subject in _MAIN_EXCESSES)
        is_named = line.label and not worded("excess_label").fullmatch(line.label.rstrip(":"))
        if not is_named and (not heading or worded("main_excess_heading").search(heading)):
            return term._replace(subject=_ANY_CLAIM, is_main=True)
        return term

    def _subject(self, kind: Kind, line: PolicyLine, *near: str) -> str | None:
        """The nearest narrow one, or else a broad one, or else the words of its row or heading."""
        headings = line.context.headings
        of_row = self._named(line.label, kind)
        of_section = [name for words in headings for name in self._named(words, kind)]
        if line.label and not of_row and not of_section:
            return line.label.lower()
        own = [name for words in (*near, line.lead_in) for name in self._named(words, kind)]
        narrow = [name for name in (*of_row, *own, *of_section) if not self._subjects[name].broad]
        in_words = headings[0].lower() if headings and not kind_announced(headings[0]) else None
        broad = sorted(own, key=_ANY_CLAIM.__eq__) + of_section if kind == "excess" else of_section + own
        return next(iter(narrow or of_row or broad), in_words)

    def _narrowed(self, subject: str | None, near: Sequence[str]) -> str | None:
        """`windscreen repair` for `£25 for a repair`, in a section on windscreens."""
        for words in near:
            pairs = (f"{subject} {word}" for word in re.findall(r"\w+", words.lower()))
            if names := {self._names[pair] for pair in pairs if pair in self._names}:
                return names.pop() if len(names) == 1 else subject
        return subject

    def _named(self, words: str, kind: Kind) -> list[str]:
        names = (self._names[found[1]] for found in self._phrase.finditer(plain(words).lower()))
        return [name for name in names if kind in (self._subjects[name].of or [kind])]


def _main_excess(terms: Sequence[PolicyTerm]) -> PolicyTerm | None:
    """None if the policy gives several, as a booklet does for its plans."""
    for subject in _MAIN_EXCESSES:
        if found := [term for term in terms if term.is_main and term.subject == subject]:
            return found[0] if len({term.number for term in found}) == 1 else None
    return None


def _figures(lines: Sequence[PolicyLine]) -> list[list[Figure]]:
    """Each line's sums, and its periods that are limits, from one search of all the lines."""
    found: list[list[Figure]] = [[] for _ in lines]
    index = offset = 0
    for start, end, value in find_values("\n".join(line.text for line in lines)):
        while start > offset + len(lines[index].text):
            offset += len(lines[index].text) + 1
            index += 1
        line, start, end = lines[index], start - offset, end - offset
        is_limit = (line.label and not start) or worded("time_limit").search(line.text, 0, start)
        if value.type == "money" or (value.unit == "day" and is_limit):
            found[index].append((start, end, value))
    return found


def _stance(line: PolicyLine) -> Kind | None:
    """Whether the line gives cover or takes it away: by its own words, its lead-in, or what is above it."""
    if line.label:
        has, lacks = (worded(name).fullmatch(line.text) for name in ("has", "lacks"))
        return "benefit" if has else "exclusion" if lacks else None
    own, led = _said(line.text), _said(line.lead_in)
    if own:
        return None if (own, led) == ("benefit", "exclusion") else own
    is_remark = any(
        words[:1].isupper() and worded("remark").match(words)
        for words in (line.text, line.lead_in * (not led))
    )
    if is_remark or not re.search("[a-z]{3}", line.text, re.I):
        return None
    return led or (line.context.kind if line.context.kind in ("benefit", "exclusion") else None)


def _said(words: str) -> Kind | None:
    refuses, grants = worded("refuses").search(words), worded("grants").search(words)
    if refuses and not (grants and grants.start() < refuses.start()):
        return "exclusion"
    return "benefit" if grants and not worded("before_no_grant").search(words, 0, grants.start()) else None


def _labelled(words: str, otherwise: Kind | None) -> Kind | None:
    """By the last label, but `a fee of up to` is a fee."""
    words = worded("ceiling_of_charge").sub(lambda found: found[0].split()[0], words)
    found: dict[int, Kind | None] = {
        each.start(): kind
        for name, kind in _LABELS.items()
        for each in worded(f"{name}_label").finditer(words)
    }
    return found[max(found)] if found else otherwise


def _kind_above(line: PolicyLine, stance: Kind | None) -> Kind | None:
    """That of a figure with no label. In a table of cover, it is a limit."""
    kind: Kind | None = line.context.kind if line.context.kind in _LABELS else None
    if not kind and (stance == "benefit" or (line.label and (line.column or line.context.kind == "benefit"))):
        kind = "limit"
    for words in (line.lead_in, line.column, line.label):
        kind = _labelled(words, kind)
    return kind


def _term(line: PolicyLine, kind: Kind, subject: str | None) -> PolicyTerm:
    section = next(iter(line.context.headings), None)
    plan = line.column if line.column and not worded("no_plan").search(line.column) else None
    text = f"{line.label}: {line.text}" if line.label else f"{line.lead_in} {line.text}".strip()
    return PolicyTerm(line.position, kind, subject, section, plan, text)
