"""Names for clusters."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from .traits import Trait

LONGEST_PHRASE = 6
LONGEST_PART = 48
_JOINERS = {"a", "an", "and", "the", "of", "for", "to", "in", "on", "by", "with", "or", "no", "&"}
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


def common_title(inside: Counter[str], members: float, overall: Counter[str]) -> str | None:
    """The phrase that most members' titles have and few others; a longer one if it is nearly as good."""
    scored = [
        (held * (held / overall[phrase]) ** 0.5 * (1 + 0.25 * min(phrase.count(" "), 4)), len(phrase), phrase)
        for phrase, held in inside.items()
        if held >= 0.3 * members and held >= 0.3 * overall[phrase]
    ]
    return _capitalised(max(scored)[2]) if scored else None


def proposals(traits: Sequence[Trait], title: str | None) -> Iterator[str]:
    """Ever more specific names."""
    said = set(_WORD.findall((title or "").lower()))
    parts = []
    for trait in traits:
        words = set(_WORD.findall(trait.trait.lower()))
        repeats = trait.measure == "share" and words and words <= said
        if not repeats and trait.distinction >= max(0.4 * traits[0].distinction, 0.02):
            parts.append(_short(trait.trait))
            said |= words
    if title:
        yield title
        yield from (f"{title} ({part})" for part in parts[:3])
    else:
        lengths = (
            (1, 2, 3) if parts and traits[0].distinction > 0.9 and traits[0].measure == "share" else (2, 3)
        )
        yield from (", ".join(parts[:length]) for length in lengths if parts)


def family_name(children: Sequence[str]) -> str:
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
    return _short(
        _capitalised(title.lower()) if sum(map(str.isupper, title)) > sum(map(str.islower, title)) else title
    )


def _capitalised(phrase: str) -> str:
    return " ".join(word if word in _JOINERS else word[0].upper() + word[1:] for word in phrase.split())


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_PART else text[: LONGEST_PART - 1] + "…"
