"""Any number of contracts whose wording is as varied as that of the real ones."""

import re
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

SETS = ("cuad", "edgar_filings", "contract_nli")
_WORD = re.compile(r"([A-Za-z]{4,})")
_KEPT, _BAND = 100, 20
"""The commonest words stay. Each other word changes places with one of a few that are about as common."""


def real_contracts(data: Path) -> dict[str, str]:
    files = (file for name in SETS for file in sorted((data / "documents" / name / "docs").iterdir()))
    return {f"{file.parts[-3]}-{file.name}": file.read_text(encoding="utf-8") for file in files}


def write_round(contracts: dict[str, str], number: int, folder: Path) -> int:
    """Writes all the contracts in a vocabulary of this round's own, and counts their words.

    Round 0 is the real text. Each later one has the same layouts and forms, but shares hardly a clause
    with another. The words that only one contract has, mostly names, are new in each round.
    """
    swaps = _swaps(contracts, number) if number else {}
    for name, text in contracts.items():
        parts = _WORD.split(text)
        parts[1::2] = [_cased(swaps.get(word.lower(), word), word) for word in parts[1::2]]
        (folder / f"{number}-{name}").write_text("".join(parts), encoding="utf-8")
    return sum(len(text.split()) for text in contracts.values())


def _swaps(contracts: dict[str, str], number: int) -> dict[str, str]:
    holders = Counter(word for text in contracts.values() for word in sorted({*_WORD.findall(text.lower())}))
    random, bands = Random(number), defaultdict(list)
    ending = "".join(random.choices("aeioulnr", k=3))
    for rank, (word, _) in enumerate(holders.most_common()[_KEPT:]):
        bands[rank // _BAND].append(word)
    drawn = [random.sample(band, len(band)) for band in bands.values()]
    swaps = {word: words[place - 1] for words in drawn for place, word in enumerate(words)}
    return swaps | {word: word + ending for word, count in holders.items() if count == 1}


def _cased(word: str, like: str) -> str:
    if word == like:
        return word
    return word.upper() if like.isupper() else word.capitalize() if like[0].isupper() else word
