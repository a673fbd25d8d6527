"""Names clusters after their documents' common title or their most distinctive traits."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from ...core.phrases import figure
from .conditions import day
from .traits import Trait

LONGEST_PHRASE = 6
LONGEST_PART = 48
LEAST_NAMED = 0.25
"""The least distinction of a trait that a name rests on."""
_JOINERS = {"a", "an", "and", "the", "of", "for", "to", "in", "on", "by", "with", "or", "no", "&"}
_DOCUMENTS = "documents"
_WORD = re.compile(r"[^\W\d_][\w'’-]*|&")


def title_phrases(title: str) -> set[str]:
    """The runs of words in a title that could stand as a name, in lower case."""
    words = _WORD.findall(title.lower())[:20]
    return {
        " ".join(words[start:end])
        for start in range(len(words))
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(words)) + 1)
        if words[start] not in _JOINERS and words[end - 1] not in _JOINERS
    }


class Title(NamedTuple):
    """What a cluster's documents are called. Unless it `is_own`, other documents are called so too."""

    text: str
    is_own: bool


def common_titles(
    titles: Sequence[str | None], members: np.ndarray, weights: np.ndarray
) -> list[Title | None]:
    """For each row of `members`, a name from its items' titles, if they have one in common."""
    phrases = {title: title_phrases(title) for title in sorted(set(filter(None, titles)))}
    if not phrases:
        return [None] * len(members)
    spellings = _odd_spellings(phrases)

    def counted(rows: Iterable[int]) -> Counter[str]:
        counts: Counter[str] = Counter()
        for row in rows:
            counts.update(dict.fromkeys(phrases.get(titles[row] or "", ()), weights[row]))
        return counts

    overall = counted(range(len(titles)))
    found = (_common_title(counted(np.flatnonzero(own)), weights[own].sum(), overall) for own in members)
    return [each and each._replace(text=_capitalised(each.text, spellings)) for each in found]


def _common_title(inside: Counter[str], members: float, overall: Counter[str]) -> Title | None:
    """The phrase that many members' titles have and few others, or else the one that most of them have.

    One word, such as a company's, does not say what the documents are, so it is followed by what does.
    """
    most = {phrase: held for phrase, held in inside.items() if held > members / 2}
    own = _best_phrase(
        {
            phrase: held * (held / overall[phrase]) ** 0.5
            for phrase, held in inside.items()
            if held >= 0.3 * max(members, overall[phrase])
        }
    )
    if not own:
        return Title(usual, False) if (usual := _best_phrase(most)) else None
    if " " in own or not _stands_in_phrases(own, inside):
        return Title(own, True)
    kind = _best_phrase({phrase: held for phrase, held in most.items() if own not in phrase.split()})
    return Title(f"{own} {kind or _DOCUMENTS}", True)


def _stands_in_phrases(word: str, inside: Counter[str]) -> bool:
    """Whether it is mostly a part of longer titles, unlike `Lease` or `Invoice`."""
    beside = sum(
        held for phrase, held in inside.items() if word in (pair := phrase.split()) and len(pair) == 2
    )
    return beside > inside[word] / 2


def _best_phrase(scores: Mapping[str, float]) -> str | None:
    """A longer one wins if it is nearly as good."""
    return max(
        scores,
        key=lambda phrase: (scores[phrase] * (1 + 0.25 * min(phrase.count(" "), 4)), len(phrase), phrase),
        default=None,
    )


def _odd_spellings(titles: Iterable[str]) -> dict[str, str]:
    """Words with capitals inside, as `LinkedIn` and `IT`, from the titles that are mostly not in capitals."""
    words = (word for title in titles if not _is_upper_case(title) for word in _WORD.findall(title))
    odd = (word for word in words if word[1:] != word[1:].lower() and (len(word) < 5 or not word.isupper()))
    return {word.lower(): word for word in odd}


def proposals(
    traits: Sequence[Trait], title: Title | None, siblings: Sequence[Sequence[Trait]] = ()
) -> Iterator[str]:
    """Ever more specific names. Each holds for most members, and one of records fits no sibling as well."""
    said = set(_WORD.findall(title.text.lower() if title else ""))
    strong = []
    for trait in _strong(traits):
        words = set(_WORD.findall(trait.trait.lower()))
        if not (trait.measure == "share" and words and words <= said):
            strong.append(trait)
            said |= words
    parts = [_short(trait.trait) for trait in strong]
    if title:
        yield from [title.text] if title.is_own or not parts else []
        yield from (f"{title.text} ({part})" for part in parts[:3])
    elif parts:
        alone = [parts[:1]] * (strong[0].distinction > 0.9 and strong[0].measure == "share")
        others = [_short(trait.trait) for trait in traits if _holds(trait) and trait != strong[0]]
        theirs = [{_short(trait.trait) for trait in own if _holds(trait)} for own in siblings]
        for name in (*alone, parts[:2], *([parts[0], other] for other in others), parts[:3]):
            if not any(set(name) <= own for own in theirs):
                yield ", ".join(name)
        yield ", ".join(map(_with_figure, strong[:2]))
    else:
        yield from (
            _with_figure(trait) for trait in traits if trait.measure == "share" and trait.inside >= 0.2
        )


def still_fits(name: str, traits: Sequence[Trait], siblings: Sequence[Sequence[Trait]]) -> bool:
    """Whether a name of records is true of them and of no sibling. It asks less than a new name must meet."""

    def is_made_of(parts: Iterable[str]) -> bool:
        part = "|".join(map(re.escape, parts))
        return bool(re.fullmatch(rf"(?:{part})(?:, (?:{part})){{,2}}(?: \((?:level )?\d+\))*", name))

    own = [*(_short(trait.trait) for trait in traits if _holds(trait)), *map(_with_figure, traits)]
    return is_made_of(own) and not any(
        is_made_of(_short(trait.trait) for trait in _strong(theirs)) for theirs in siblings
    )


def _holds(trait: Trait) -> bool:
    """Whether it can be said of most members."""
    return trait.inside >= 0.5 if trait.measure == "share" else trait.measure != "mean"


def _strong(traits: Sequence[Trait]) -> list[Trait]:
    held = [trait for trait in traits if _holds(trait)]
    return [trait for trait in held if trait.distinction >= max(0.4 * held[0].distinction, LEAST_NAMED)]


def _with_figure(trait: Trait) -> str:
    if trait.measure == "share":
        return _short(trait.trait if _holds(trait) else f"often {trait.trait}")
    if trait.measure == "median_day":
        return f"{_short(trait.attribute)} near {day(trait.inside):%B %Y}"
    # As many digits as it takes to show how far it is from the figure for all items.
    gap = abs(trait.inside - trait.overall) or abs(trait.inside) or 1
    return f"{_short(trait.attribute)} near {figure(round(trait.inside, -math.floor(math.log10(gap / 3))))}"


def parent_name(children: Sequence[str]) -> str:
    """The name of a cluster of documents from those of its two or more children, the largest first."""
    return (
        f"{children[0]} and {children[1]}"
        if len(children) == 2
        else f"{children[0]}, {children[1]} and others"
    )


def first_free(names: Iterable[str], taken: set[str]) -> str:
    """The first name that is not taken, else the first with a number. It is then taken."""
    names = list(names)
    numbered = (f"{names[0]} ({number})" for number in count(2))
    name = next((name for name in names if name not in taken), None)
    name = name or next(name for name in numbered if name not in taken)
    taken.add(name)
    return name


def readable_title(title: str) -> str:
    """A title of moderate length, and not all in capitals."""
    return _short(_capitalised(title.lower(), {}) if _is_upper_case(title) else title)


def _is_upper_case(title: str) -> bool:
    return sum(map(str.isupper, title)) > sum(map(str.islower, title))


def _capitalised(phrase: str, spellings: Mapping[str, str]) -> str:
    return " ".join(
        word if word in _JOINERS else spellings.get(word, word[0].upper() + word[1:])
        for word in phrase.split()
    )


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_PART else text[: LONGEST_PART - 1] + "…"
