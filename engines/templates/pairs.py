"""Compares a document with one other: its predecessor, or another copy of a form with no standard."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ...core.meaning import Marks, Meaning
from ...core.templates import Deviation, Template, TemplateClause
from .comparer import TemplateComparer
from .copies import Copy
from .deviations import DeviationFinder
from .furniture import without_furniture
from .matching import Matcher
from .stakes import discount
from .word_encoding import WordEncoder

FEWEST_FOR_STANDARD = 4
"""Two of three copies are no standard."""
_SIBLING_TRUST = {"changed": 0.85, "added": 0.8, "missing": 0.7}
"""Another copy of the form is another deal, and may itself be the odd one."""
_STRANGER_TRUST = 0.7
"""Deals with no party in common had no reason to agree."""
_AMENDMENT_TRUST = 0.4
"""Two amendments need not be about the same clauses."""
_REPORT_TRUST = 0.2
"""A press release or a filed report only tells of a contract."""
_MOST_UNLINKED = 8
"""In a larger form, documents of the same parties are more often repeated deals than versions of one."""


class Baseline(NamedTuple):
    """is_declared: a document or a person calls it the earlier version. Else it may be another deal."""

    copy: Copy
    is_predecessor: bool
    is_declared: bool = False


def predecessors(
    copies: Sequence[Copy], links: Mapping[int, Copy], declared: Collection[int], meaning: Meaning
) -> dict[int, Baseline]:
    """By item, the copy that it is linked to as a later version, or else its parties' last before it.

    Among many deals on one form, two of the same parties are only copies, unless the link is `declared`.
    """
    found, followed = dict(links), {copy.item_id for copy in links.values()}
    dated = sorted((copy for copy in copies if copy.date), key=lambda copy: (copy.date, copy.name))
    for copy in dated if len(copies) <= _MOST_UNLINKED else ():
        earlier = [
            each for each in dated if each.date < copy.date and _have_same_parties(each, copy, meaning)
        ]
        if earlier and copy.item_id not in found and copy.item_id not in followed:
            found[copy.item_id] = earlier[-1]
    chains = Counter(_first_of(copy.item_id, found) for copy in copies)
    if len(chains) >= FEWEST_FOR_STANDARD and 3 * max(chains.values()) <= len(copies):
        found = {item: copy for item, copy in found.items() if item in declared}
    return {item: Baseline(copy, True, item in declared) for item, copy in found.items()}


def _first_of(item_id: int, earlier: Mapping[int, Copy]) -> int:
    seen = {item_id}
    while item_id in earlier and (item_id := earlier[item_id].item_id) not in seen:
        seen.add(item_id)
    return item_id


def _parties(copy: Copy, meaning: Meaning) -> tuple[set[str], set[str]]:
    """All of them, and those that are no financiers."""
    names = {name.casefold() for name in copy.values("party")}
    return names, {name for name in names if not meaning.financier.search(name)}


def _have_same_parties(one: Copy, other: Copy, meaning: Meaning) -> bool:
    """A borrower's next facility follows its last, whoever lends."""
    (ones, own), (others, theirs) = _parties(one, meaning), _parties(other, meaning)
    if own and theirs and own < ones and theirs < others:
        return own <= theirs or theirs <= own
    return min(len(ones), len(others)) > 1 and (ones <= others or others <= ones)


def _are_strangers(one: Copy, other: Copy, meaning: Meaning) -> bool:
    (_, own), (_, theirs) = _parties(one, meaning), _parties(other, meaning)
    return bool(own and theirs) and own.isdisjoint(theirs)


def sets_standard(copies: Sequence[Copy], meaning: Meaning) -> bool:
    """Among a few copies, one that is there twice counts once."""
    if not FEWEST_FOR_STANDARD <= len(copies) <= _MOST_UNLINKED:
        return len(copies) > _MOST_UNLINKED
    encoder, bare = WordEncoder(meaning), (without_furniture(copy, meaning.marks) for copy in copies)
    words = {"".join(passage.code for passage in encoder.passages(copy.wordings)) for copy in bare}
    return len(words) >= FEWEST_FOR_STANDARD


def _shares_in_common(copies: Sequence[Copy], encoder: WordEncoder) -> list[list[float]]:
    """Of each two copies' runs of three words. With no third copy to choose, they decide nothing."""
    shared = [[1.0] * len(copies) for _ in copies]
    if len(copies) > 2:
        codes = ("".join(passage.code for passage in encoder.passages(copy.wordings)) for copy in copies)
        triples = [{code[at : at + 3] for at in range(len(code))} for code in codes]
        for (row, one), (column, other) in combinations(enumerate(triples), 2):
            both = len(one & other)
            shared[row][column] = shared[column][row] = both / max(1, len(one) + len(other) - both)
    return shared


def nearest_earlier(copies: Sequence[Copy], encoder: WordEncoder) -> dict[int, Baseline]:
    """For a few copies, each but the first with the likeliest source of its wording. Of copies with one
    date, the most typical counts as the first.
    """
    shared = _shares_in_common(copies, encoder)
    order = sorted(
        range(len(copies)), key=lambda n: (copies[n].date, -round(sum(shared[n]), 6), copies[n].name)
    )
    return {
        copies[own].item_id: Baseline(copies[max(order[:place], key=shared[own].__getitem__)], False)
        for place, own in enumerate(order)
        if place
    }


def as_template(copy: Copy, name: str) -> Template:
    """A template that prescribes every word of one document."""
    clauses = [
        TemplateClause(position, "key", *wording, 0, 0.0, *copy.layout(position), prescribed=True)
        for position, wording in enumerate(copy.wordings)
    ]
    return Template(0, name, "standard", 1, clauses, places=copy.values("governing_law"))


def _is_report(copy: Copy, marks: Marks) -> bool:
    text = " ".join(part for wording in copy.wordings for part in wording).lower()
    is_titled = all(map(marks.document.search, copy.values("title")))
    return not (is_titled and marks.contract.search(text)) and bool(marks.report.search(text))


def pair_deviations(baseline: Baseline, copy: Copy, encoder: WordEncoder) -> list[Deviation]:
    other, copy = (without_furniture(each, encoder.meaning.marks) for each in (baseline.copy, copy))
    is_predecessor = baseline.is_predecessor
    earlier = "its earlier version" if baseline.is_declared and not copy.amends else "the earlier"
    name = f"{earlier} {other.name}" if is_predecessor else other.name or "the other copy"
    template = as_template(other, name)
    match = Matcher(encoder.passages(other.wordings)).match(encoder.passages(copy.wordings))
    comparer = TemplateComparer(template, range(len(template.clauses)), encoder)
    finder = DeviationFinder(comparer, copy, match, sums_vary=not is_predecessor)
    found = [deviation for _, deviation in finder.deviations()]
    discount(found, is_predecessor)
    is_report = bool(found) and _is_report(copy, encoder.meaning.marks)
    is_stranger = _are_strangers(copy, other, encoder.meaning)
    expected = ["missing"] if copy.amends or is_report else ["added", "missing"] if other.amends else []
    for deviation in found:
        deviation.stake *= _REPORT_TRUST if is_report else 1
        deviation.against_id, deviation.clause_key = other.item_id, None
        if not is_predecessor:
            deviation.stake *= _SIBLING_TRUST[deviation.kind] * (_STRANGER_TRUST if is_stranger else 1)
        if copy.amends and deviation.kind != "changed":
            deviation.stake *= _AMENDMENT_TRUST
        if deviation.kind in expected:
            deviation.severity = "low"
        if deviation.kind == "changed":
            deviation.reason += (
                f" Compared with {name}{'' if is_predecessor or not other.name else ', of the same form'}."
            )
    return found
