"""Picks the most typical wording of a clause type, among documents that share no form."""

import re
from collections import Counter
from collections.abc import Container, Sequence

_CAPITALISED = re.compile(r"\b[A-Z]\w+")
_REFERENCE = re.compile(
    r"\b(?:(?:section|clause|article|paragraph)s? \w?\d|above\b|foregoing)", re.IGNORECASE
)


def most_typical(wordings: Sequence[tuple[str, int]]) -> tuple[str, int]:
    """Of texts, each with its document, the one whose words most other documents use. Names of its own and
    references to other clauses count against a text, since it has to stand alone.
    """
    bags = [set(re.findall(r"[^\W\d_]{3,}", text.lower())) for text, _ in wordings]
    uses = {(word, item_id) for bag, (_, item_id) in zip(bags, wordings, strict=True) for word in bag}
    users = Counter(word for word, _ in uses)

    def score(index: int) -> float:
        text, bag = wordings[index][0], bags[index]
        own = {word for word in _CAPITALISED.findall(text) if users[word.lower()] <= 1}
        ties = len(own) + len(_REFERENCE.findall(text))
        return sum(users[word] - 1 for word in bag) / (len(bag) + 10) ** 0.7 / (1 + ties / 4)

    return wordings[max(range(len(wordings)), key=score)]


def with_party_slots(text: str, parties: Sequence[str], ordinary: Container[str]) -> tuple[str, list[str]]:
    """The text with `[Party 1]` for the first party that it names, and so on; and the names of those slots.

    A party may go by the start of its name, unless that is a single one of the `ordinary` words.
    """
    party_of: dict[str, str] = {}
    for party in parties:
        words = party.lower().split()
        for count in range(1, len(words) + 1):
            short = " ".join(words[:count]).rstrip(",")
            if count == len(words) or (short not in ordinary and len(words[count - 1]) > 2):
                party_of.setdefault(short, party)
    slots: dict[str, str] = {}

    def slot(name: re.Match[str]) -> str:
        party = party_of.get(name[0].lower(), name[0])
        return f"[{slots.setdefault(party, f'Party {len(slots) + 1}')}]"

    if names := "|".join(map(re.escape, sorted(party_of, key=len, reverse=True))):
        text = re.sub(rf"(?<!\w)(?![a-z])(?i:{names})(?!\w)", slot, text)
    return text, list(slots.values())
