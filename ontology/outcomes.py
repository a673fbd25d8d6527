"""Which of two classes is the condition, by their names."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import yaml


def condition_among(classes: Sequence[str], target: str) -> str | None:
    """`disease` beside `healthy`, `late` beside `not late`, `yes` beside `no`; or None."""
    if len(classes) != 2:
        return None
    first, second = map(_words, classes)
    leans = _lean(first - second, first, target), _lean(second - first, second, target)
    return None if leans[0] == leans[1] else classes[leans[1] > leans[0]]


def _lean(own: set[str], whole: set[str], target: str) -> int:
    """Above 0 for a name that speaks of the condition. `own` are the words that the other name lacks."""
    known = _vocabulary()
    is_usual = bool(whole & known["usual"]) and not whole & known["conditions"]
    if own & known["negations"]:
        return 2 if is_usual else -2
    if whole & known["conditions"] or is_usual:
        return -1 if is_usual else 1
    return int(bool(own & (known["affirmations"] | _words(target))))


def _words(name: str) -> set[str]:
    """A number is a word only when it is the whole name."""
    return set(re.findall(r"[^\W\d_]+", name.lower())) or {name}


@cache
def _vocabulary() -> dict[str, set[str]]:
    text = (Path(__file__).parent / "shipped" / "outcomes.yaml").read_text(encoding="utf-8")
    return {kind: set(words) for kind, words in yaml.load(text, yaml.CBaseLoader).items()}
