"""Finding the document that each amendment, restatement and later version changes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from ....core.edits import LinkKind
from ....ontology.amending import AMENDS, CITED, LAST_OPENING_CLAUSE, RESTATES, kind_of, worded
from ....ontology.language import content_word, english
from ....ontology.names import names_in
from ....storage import Store
from .. import queries

_MOST_OF_A_PARTY = 200
"""A party to more documents than this is the folder's owner, whose name tells none of them apart."""
_MOST_DOUBTS = 3
_COPY, _SURE_VERSION, _POSSIBLE_VERSION = 0.7, 0.3, 0.1
"""Shares of clauses that two documents have word for word. Lower ones link more unrelated contracts."""
_NAMING_CHARACTERS = 2_500
_SIGNER = re.compile(r"/s/ ?((?:[A-Z][\w.'’-]* ){1,2}[A-Z][\w'’-]+)")


class Link(NamedTuple):
    item_id: int
    amends_id: int
    kind: LinkKind
    applied: bool
    reason: str
    corrected: bool = False


@dataclass(eq=False)
class Instrument:
    """A document as linking sees it. `cited` has the dates that it gives to other agreements.

    The `opening`, `signatures` and `mentioned` dates are loaded only for those that may be linked.
    """

    item_id: int
    content_id: int
    name: str
    title: str
    parties: list[str]
    made: str | None
    effective: str | None
    updated: str | None
    kind: LinkKind | None = None
    cited: set[str] = field(default_factory=set)
    opening: str = ""
    signatures: str = ""
    mentioned: Sequence[str] = ()

    @cached_property
    def dates(self) -> set[str]:
        """Both readings, where day and month could be swapped."""
        return {*re.findall(r"\d{4}-\d\d-\d\d", f"{self.made} {self.effective}")}

    @cached_property
    def day(self) -> str:
        days = re.findall(r"\d{4}-\d\d-\d\d", f"{self.updated} {self.made} {self.effective}")
        return days[0] if days else ""

    @property
    def is_pending(self) -> bool:
        """Whether it has yet to take effect."""
        return (self.effective or "")[:10] > date.today().isoformat() and (self.effective or "")[:4].isdigit()

    @cached_property
    def names(self) -> list[tuple[str, ...]]:
        return list(dict.fromkeys(filter(None, map(_name_words, self.parties))))

    @cached_property
    def known_names(self) -> list[tuple[str, ...]]:
        """With the first companies of the opening, where no two parties were found."""
        if len(self.names) > 1:
            return self.names
        companies = (name.text for name in names_in(self.opening[:_NAMING_CHARACTERS]) if name.is_company)
        names = dict.fromkeys([*self.names, *filter(None, map(_name_words, islice(companies, 2)))])
        return [name for name in names if not any(name != own and {*name} <= {*own} for own in names)]

    @cached_property
    def words(self) -> set[str]:
        return {*_words(" ".join([self.opening, self.signatures, *self.parties]))}

    @cached_property
    def subject(self) -> frozenset[str]:
        return _subject_of(self.title)

    @cached_property
    def topic(self) -> set[str]:
        return topic_of(self.title)


class _Match(NamedTuple):
    """The better match is the greater."""

    is_sure: bool
    is_dated: bool
    title_words: int
    day: str
    reason: str


def instruments_of(store: Store) -> dict[int, Instrument]:
    found = {row["item_id"]: Instrument(**row) for row in queries.identities(store)}
    said = defaultdict(set)
    rows = queries.findings(store, (AMENDS, RESTATES, CITED))
    for item_id, position, term, value, other in rows.drop("unit", "qualifier").rows():
        if item_id in found and term == CITED:
            found[item_id].cited |= {value, other} - {None}
        elif term == RESTATES or position < LAST_OPENING_CLAUSE:
            said[item_id].add(term)
    for each in found.values():
        each.kind = kind_of(each.title, said[each.item_id])
    return found


def find_links(store: Store, instruments: Sequence[Instrument]) -> list[Link]:
    later = [each for each in instruments if each.kind]
    _load_openings(store, later)
    candidates = dict(_candidates(later, instruments))
    _load_openings(store, [each for own in candidates.values() for each in own if not each.kind])
    matches = {
        one: {other: match for other in own if (match := _match(one, other))}
        for one, own in candidates.items()
    }
    series = list(_series(instruments))
    compared = {each for own in (*matches.values(), *series) if len(own) > 1 for each in own}
    wordings = queries.wording_ids(store, [each.item_id for each in compared])
    links = [link for one, own in matches.items() if own for link in _best_links(one, own, wordings)]
    versions = [link for own in series for link in _versions(own, wordings)]
    linked = {link.item_id for link in links if link.applied}
    versions = {link[:2]: link for link in versions if link.item_id not in linked}
    linked = {link.item_id for link in versions.values() if link.applied}
    return [
        *(link for link in links if link.item_id not in linked and link[:2] not in versions),
        *versions.values(),
    ]


def _load_openings(store: Store, instruments: Sequence[Instrument]) -> None:
    by_id = {each.item_id: each for each in instruments}
    for item_id, (opening, signatures, dates) in queries.openings(store, by_id).items() if by_id else ():
        own = by_id[item_id]
        own.opening, own.signatures, own.mentioned = opening, signatures, dates


def _candidates(
    later: Sequence[Instrument], instruments: Sequence[Instrument]
) -> Iterator[tuple[Instrument, list[Instrument]]]:
    """The agreements that have a date which it mentions, or a party whom it names."""
    index: dict[object, list[Instrument]] = defaultdict(list)
    for each in instruments:
        if kind_of(each.title, ()) != "amendment":
            for key in (*each.dates, *each.names):
                index[key].append(each)
    for one in later:
        keys = [
            *one.mentioned,
            *one.cited,
            *(key for key in one.names if len(index[key]) <= _MOST_OF_A_PARTY),
        ]
        found = {each for key in keys for each in index.get(key, ())} - {one}
        yield one, sorted(found, key=lambda each: each.name)


def _match(one: Instrument, other: Instrument) -> _Match | None:
    """An agreement is known by its date, parties and title. A sure link has none of them against it."""
    if one.day and other.day and (other.day > one.day or (other.day == one.day and other.kind)):
        return None
    is_dated = not other.dates.isdisjoint({*one.mentioned} - {one.made} | one.cited)
    naming = {*map(content_word, _words(f"{one.title} {one.opening[:_NAMING_CHARACTERS]}"))}
    is_titled = len(other.subject & naming) >= 2 / 3 * len(other.subject)
    shared = _shared_parties(one, other)
    if not ((is_dated and shared) or (shared > 1 and is_titled)):
        return None
    doubt = _doubt(one, other, is_dated, is_titled, shared)
    reason = doubt or f"It names this one's {'date, ' * is_dated}title and parties."
    return _Match(not doubt, is_dated, len(one.topic & other.topic), other.day * is_dated, reason)


def _shared_parties(one: Instrument, other: Instrument) -> int:
    """None count if each has a party that the other lacks, unless they share three, with a first one."""
    theirs = [_is_named(name, one.words) for name in other.known_names]
    ours = [_is_named(name, other.words) for name in one.known_names]
    shared = max(sum(theirs), sum(ours))
    if shared == 1:
        return all(theirs) and all(ours)
    is_whole = any(len(named) > 1 and all(named) for named in (theirs, ours))
    return shared if is_whole or (shared > 2 and any([*theirs[:1], *ours[:1]])) else 0


def _doubt(one: Instrument, other: Instrument, is_dated: bool, is_titled: bool, shared: int) -> str | None:
    restated = {
        word
        for found in worded("restated").findall(one.opening[:_NAMING_CHARACTERS])
        for word in _words(found)
    }
    if not is_titled or (one.topic and other.topic and one.topic.isdisjoint(other.topic)):
        return "The parties agree, but it does not name this title."
    if shared < 2 and not _has_its_signers(one, other):
        return "The date and the title agree, but only one party is known to."
    if not is_dated and any(
        day < one.day for day in (*one.cited, *one.mentioned) if len(day) == len(one.day)
    ):
        return "The parties and the title agree, but no date that it cites is this one's."
    if not is_dated and not (one.day and other.day and other.subject):
        return "The parties agree, but nothing shows that this agreement of theirs is meant."
    if one.kind == "amendment" and not other.kind and other.subject and other.subject <= restated:
        return "It speaks of a restated agreement, which this one is not."
    return None


def _has_its_signers(one: Instrument, other: Instrument) -> bool:
    """Where only the company was found as a party, all who sign the one must be named in the other."""
    signers = {_name_words(name) for name in _SIGNER.findall(one.signatures)}
    return len(signers) > 1 and all(_is_named(name, other.words) for name in signers)


def _best_links(
    one: Instrument, matches: dict[Instrument, _Match], wordings: dict[int, set[int]]
) -> list[Link]:
    """Copies of one agreement are all changed. Between different ones, a person must choose."""
    best = max(matches.values())
    first, *rest = [other for other, match in matches.items() if match[:-1] == best[:-1]]
    are_copies = all(
        _overlap(first, other, wordings) >= _COPY and first.names == other.names for other in rest
    )
    if best.is_sure and not are_copies:
        best = best._replace(is_sure=False, reason="Several documents fit what it says of the agreement.")
    chosen = [first, *rest] if best.is_sure else [first, *rest][:_MOST_DOUBTS]
    return [
        Link(one.item_id, other.item_id, one.kind or "version", best.is_sure, best.reason) for other in chosen
    ]


def _series(instruments: Sequence[Instrument]) -> Iterator[list[Instrument]]:
    """Dated documents with one title and the same first two parties, or with none but a date of revision."""
    groups = defaultdict(list)
    for each in instruments:
        is_published = each.updated and len(each.names) < 2
        is_between_two = len(each.names) > 1 and not worded("repeated_title").search(each.title)
        if each.day and each.subject and each.kind != "amendment" and (is_published or is_between_two):
            groups[each.subject, frozenset(each.names[:2])].append(each)
    return (sorted(own, key=lambda each: (each.day, each.name)) for own in groups.values() if len(own) > 1)


def _versions(series: Sequence[Instrument], wordings: dict[int, set[int]]) -> Iterator[Link]:
    """Each follows the latest earlier one that shares enough of its wording."""
    for index, one in enumerate(series):
        earlier = (
            each for each in reversed(series[max(0, index - _MOST_OF_A_PARTY) : index]) if each.day < one.day
        )
        least = _POSSIBLE_VERSION if len(one.names) > 1 else _SURE_VERSION
        shares = ((other, _overlap(one, other, wordings)) for other in earlier)
        if found := next((pair for pair in shares if pair[1] >= least), None):
            other, share = found
            is_sure = share >= _SURE_VERSION
            kept = f"{'only ' * (not is_sure)}{share:.0%}"
            reason = f"It is later, has the same title and parties, and keeps {kept} of the clauses."
            yield Link(one.item_id, other.item_id, "version", is_sure, reason)


def _overlap(one: Instrument, other: Instrument, wordings: dict[int, set[int]]) -> float:
    first, second = wordings[one.item_id], wordings[other.item_id]
    return len(first & second) / max(len(first), len(second))


def _subject_of(title: str) -> frozenset[str]:
    """A title's words, up to the one that names the kind of document."""
    words = _words(re.split(r"(?i)(?<=agreement)|(?<=contract)", title)[0])
    return frozenset(filter(None, map(content_word, words))) - {"amended", "restated", "form"}


def topic_of(title: str) -> set[str]:
    """`supply`, of `First Amendment to Supply Agreement`."""
    return {word for word in _subject_of(title) if not worded("no_topic").fullmatch(word)}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


@cache
def _no_part_of_names() -> frozenset[str]:
    forms = " ".join([*english().legal_forms, *english().company_words])
    return frozenset(
        {
            *_words(forms.replace(".", "")),
            *english().stop_words,
            "mr",
            "mrs",
            "ms",
            "dr",
            "jr",
            "national",
            "association",
        }
    )


def _name_words(name: str) -> tuple[str, ...]:
    return tuple(word for word in _words(name) if len(word) > 1 and word not in _no_part_of_names())


def _is_named(name: tuple[str, ...], words: set[str]) -> bool:
    """A long name may lack one of its words."""
    return sum(word not in words for word in name) <= (len(name) > 3)
