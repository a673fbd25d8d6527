"""Key terms: how often a value that is given is right, and how many of the labelled ones are given.

The patterns were written with all of `cuad` and `contract_nli` in view, so these are not held-out figures.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import polars as pl
import yaml
from dateutil.parser import parse
from rapidfuzz.fuzz import partial_ratio

from benchmarks.describing import party_errors
from benchmarks.harness import analysed, main, report
from kinfold.ontology.files import shipped
from kinfold.ontology.values import find_values

_DAYS = {"day": 1, "business day": 1, "week": 7, "month": 30, "year": 360}
_FOUND = """
SELECT replace(name, '.txt', '') AS doc_id, term, value, start_char, end_char
FROM store.key_terms JOIN store.items USING (dataset, item_id)
LEFT JOIN store.clauses USING (content_id, position)
WHERE value IS NOT NULL"""


class Verdict(NamedTuple):
    """right: None if CUAD has no answer to judge by. value: None for an answer that was not found."""

    doc_id: str
    value: str | None
    answer: str | None
    right: bool | None


def same_law(answer: str, found: list[str]) -> bool:
    """The place must open one of the answer's parts: Canada is wrong for `Ontario, Canada`."""
    for place in found:
        spellings = "|".join(
            map(re.escape, [place, *shipped("general").places[place], place.removesuffix(" and Wales")])
        )
        if re.search(rf"(?i)(^|;)\s*([\w' ]+ of )?(the )?({spellings})\b", answer):
            return True
    return False


def dates_of(answer: str) -> list[str]:
    """The whole dates in an answer, without their century, as the labels have none."""
    written = re.findall(r"\b(\d\d?/\d\d?/)(?:\d\d)?(\d\d)\b", answer)
    return [f"{parse(day + year):%y-%m-%d}" for day, year in written]


def days_of(words: str) -> list[float]:
    found = (value for _, _, value in find_values(words.replace("(", "").replace(")", "")))
    return [float(each.value) * _DAYS[each.unit] for each in found if each.value and each.unit in _DAYS]


def same_period(answer: str, value: str) -> bool:
    return bool({*days_of(value)[:1]} & {*days_of(answer)})


def same_date(answer: str, value: str) -> bool:
    return any(day in dates_of(answer) for day in re.findall(r"\d\d-\d\d-\d\d\b", value)[:1])


def same_title(answer: str, value: str) -> bool:
    """One holds the other, allowing for a typing slip."""
    return partial_ratio(" ".join(answer.lower().split()), value.lower()) >= 90


ANSWERED: dict[str, tuple[str, Callable[[str], object], Callable[[str, str], bool]]] = {
    "title": ("Document Name", str, same_title),
    "governing_law": ("Governing Law", str, lambda answer, value: same_law(answer, [value])),
    "agreement_date": ("Agreement Date", dates_of, same_date),
    "effective_date": ("Effective Date", dates_of, same_date),
    "expiry_date": ("Expiration Date", lambda text: dates_of(text) or "perpetual" in text.lower(), same_date),
    "renewal": ("Renewal Term", days_of, same_period),
    "notice_period": ("Notice Period To Terminate Renewal", days_of, same_period),
}
"""A term's category, whether an answer is whole enough to judge by, and whether a value agrees with it."""
MARKED = {
    "term": "Expiration Date",
    "liability_cap": "Cap On Liability",
    "termination_right": "Termination For Convenience",
    "assignment_consent": "Anti-Assignment",
}
"""CUAD has no value for these, so only the clause can be judged: it must overlap a marked passage."""


def found_in(folder: Path) -> pl.DataFrame:
    with analysed(folder, until="describe") as workspace, workspace.results() as store:
        return store.frame(_FOUND)


def verdicts(data: Path, found: pl.DataFrame) -> Iterator[tuple[str, list[Verdict]]]:
    facts = pl.read_csv(data / "documents/cuad/facts.csv").drop_nulls()
    spans = pl.read_csv(data / "documents/cuad/clauses.csv")
    for term, (category, is_whole, agrees) in ANSWERED.items():
        rows = facts.filter(category=category).select("doc_id", "answer").rows()
        answers = {doc: answer for doc, answer in rows if is_whole(answer.strip())}
        values = dict(found.filter(term=term).select("doc_id", "value").rows())
        pairs = ((doc, values.get(doc), answers.get(doc)) for doc in sorted({*values, *answers}))
        yield term, [Verdict(*pair, pair[2] and bool(pair[1]) and agrees(pair[2], pair[1])) for pair in pairs]
    yield "party", list(_parties(facts, found))
    for term, category in MARKED.items():
        yield term, list(_clauses(spans.filter(category=category), found.filter(term=term)))


def _parties(facts: pl.DataFrame, found: pl.DataFrame) -> Iterator[Verdict]:
    for doc, answer in facts.filter(category="Parties").select("doc_id", "answer").rows():
        names = found.filter(term="party", doc_id=doc)["value"].to_list()
        _, wrong, missed = party_errors(answer, names)
        yield from (Verdict(doc, name, answer, name not in wrong) for name in names)
        yield from (Verdict(doc, None, name, False) for name in missed[len(wrong) :])


def _clauses(spans: pl.DataFrame, found: pl.DataFrame) -> Iterator[Verdict]:
    """A value in a contract with no such passage is wrong, unless it says that assignment is free."""
    marked = spans.select("doc_id", "start", "end").rows_by_key("doc_id")
    for doc, value, start, end in found.select("doc_id", "value", "start_char", "end_char").rows():
        own = marked.pop(doc, [])
        if value.startswith("not required"):
            yield Verdict(doc, value, None, None)
        else:
            overlaps = any(low is None or (low < end and start < high) for low, high in own)
            yield Verdict(doc, value, "marked" if own else None, overlaps)
    yield from (Verdict(doc, None, "marked", False) for doc in marked)


def report_cuad(data: Path, found: pl.DataFrame) -> None:
    for term, all_of in verdicts(data, found):
        given = [each for each in all_of if each.value and each.right is not None]
        right, wanted = sum(bool(each.right) for each in given), sum(bool(each.answer) for each in all_of)
        unjudged = sum(each.right is None for each in all_of)
        what = f"{term}: {right} of {wanted} found, {unjudged} more not judged; right of {len(given)} given"
        report(what, right / max(len(given), 1), at_least=0.95)


def report_ndas(found: pl.DataFrame) -> None:
    labels = yaml.safe_load((Path(__file__).with_name("labels") / "nda_terms.yaml").read_bytes())
    values = found.filter(pl.col("value").str.contains(r"\d"), term="term").select("doc_id", "value").rows()
    right = sum(any(days / 30 in labels.get(doc, []) for days in days_of(value)[:1]) for doc, value in values)
    report(f"NDAs with their term, of the {len(labels)} that state one", right / len(labels), at_least=0.8)
    report(f"right of the {len(values)} periods given", right / len(values))


if __name__ == "__main__":
    main(
        {
            "cuad": lambda data: report_cuad(data, found_in(data / "documents/cuad/docs")),
            "ndas": lambda data: report_ndas(found_in(data / "documents/contract_nli/docs")),
        }
    )
