"""What is at stake in a deviation: the issue that its clause is about, and its risk."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from ...core.meaning import Issue, Meaning
from ...core.phrases import plural
from ...core.templates import Deviation

_OTHER = "Other wording"
_IMPORTANT, _ORDINARY = 0.8, 0.5
_BY_WORDING = 0.85
"""A cue somewhere in a clause says less of what it is about than its heading does."""
_OPENING, _PAGE = 200, 1500
_GRAVE = 0.6
"""From this stake on, a change is of high severity however small it is."""
_MOST_NOISE = 6
_REPEAT = 0.1
_DOUBT_OF_COPY, _DOUBT_OF_VERSION = 0.35, {"changed": 0.05, "added": 0.1, "missing": 0.12}


def discount(deviations: Sequence[Deviation], is_version: bool) -> None:
    """Among many rewordings, a difference more likely marks another deal than a departure from this one.
    What a version changes is news however much else it changes, though a lost clause may only be recast.
    """
    noise = sum(each.severity != "low" and each.stake < _GRAVE for each in deviations)
    for each in deviations:
        doubt = _DOUBT_OF_COPY if not is_version else _DOUBT_OF_VERSION[each.kind]
        each.stake *= (_MOST_NOISE / max(_MOST_NOISE, noise)) ** doubt


def discount_repeats(changed: Iterable[tuple[Deviation, set[str]]]) -> None:
    """Of the clauses that differ for one cause, the first speaks for all. Each comes with its causes."""
    firsts: dict[str, Deviation] = {}
    repeats = Counter[str]()
    for deviation, causes in changed:
        if causes and causes <= firsts.keys():
            deviation.stake *= _REPEAT
            deviation.reason += " An earlier clause has the same difference."
            repeats[min(causes)] += 1
        firsts = dict.fromkeys(causes - {""}, deviation) | firsts
    for cause, count in repeats.items():
        firsts[cause].reason += f" The same difference is in {plural(count, 'more clause')}."


@dataclass(frozen=True)
class Stakes:
    """topics: the provisions and types of each document's clauses, by position.
    important: the ontology's important types, with their labels.
    """

    topics: Mapping[int, Mapping[int, Collection[str]]]
    important: Mapping[str, str]
    meaning: Meaning

    def of(self, item_ids: Iterable[int]) -> "Stakes":
        return replace(self, topics={item_id: self.topics[item_id] for item_id in item_ids})

    def weigh(self, deviations: Iterable[Deviation]) -> None:
        """Gives each deviation of wording its issue, and scales its stake by that issue's weight."""
        for each in deviations:
            topics = () if each.kind == "missing" else self.topics[each.item_id].get(each.position or 0, ())
            each.issue, weight = _issue(each, topics, self.important, self.meaning)
            each.stake *= weight
            if each.severity == "medium" and each.kind == "changed" and each.stake >= _GRAVE:
                each.severity = "high"


def issue_of(topics: Collection[str], meaning: Meaning) -> str:
    return next((name for name, issue in meaning.issues.items() if issue.topics & set(topics)), "")


def _issue(
    deviation: Deviation, topics: Collection[str], important: Mapping[str, str], meaning: Meaning
) -> tuple[str, float]:
    text = (deviation.text or deviation.template_text or "").lower()
    heading = deviation.heading.lower()
    issues: dict[str, Issue] = meaning.issues
    if name := next((name for name, each in issues.items() if _has(each.heading or each.cue, heading)), ""):
        return name, issues[name].weight
    if name := issue_of(topics, meaning):
        return name, issues[name].weight
    if label := next((important[topic] for topic in sorted(topics) if topic in important), ""):
        return label.capitalize(), _IMPORTANT
    if name := next((name for name, each in issues.items() if _is_about(each.cue, text)), ""):
        return name, issues[name].weight * _BY_WORDING
    return _OTHER, _ORDINARY


def _is_about(cue: str, text: str) -> bool:
    """One mention a page, after the opening, is in passing."""
    starts = [found.start() for found in _compiled(cue).finditer(text)] if cue else []
    return bool(starts) and (starts[0] < _OPENING or len(starts) > 1 + len(text) // _PAGE)


def _has(cue: str, text: str) -> bool:
    return bool(cue and _compiled(cue).search(text))


_compiled = cache(re.compile)
