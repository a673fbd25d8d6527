"""Counting a draft's clauses anew, where it leaves some out or its copies' numbers clash."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from ....core.templates import TemplateClause

_NUMBER = re.compile(r"(?P<lead>[A-Za-z]{4,} |\()?(?P<count>\d+(?:\.\d+)*|[A-Za-z]{1,6})(?P<tail>[.)]?)")
_REFERENCE = re.compile(
    r"(?i:\b(?:section|clause|paragraph|article)s? )"
    r"(?:\d+(?:\.\d+)*(?:\(\w{1,4}\))*(?:,? (?:and|or|through|to) |, )?)+"
    r"(?P<foreign>[A-Z\d-]|\.\d| of (?!this\b))?"
)
_CITED = re.compile(r"(?<![(\d])\d+(?:\.\d+)*(?:\([a-z]\))?")
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = ["x" * tens + ones for tens in range(4) for ones in _ONES][1:]
_COUNTS = ([str(count) for count in range(1, 400)], _ROMAN, list(ascii_lowercase))
_WIDEST_GAP = 3
"""A number that is further ahead than this is quoted from another document, and stays."""


class Renumbering:
    """numbers: one for each clause. A run of numbers that does not start at 1 is left as it is."""

    def __init__(self, clauses: Sequence[TemplateClause]) -> None:
        self.numbers: list[str] = []
        self._changed: dict[str, str] = {}
        runs: dict[tuple[int, str], tuple[list[str], int, int]] = {}
        section = "", ""
        for clause in clauses:
            if not (parsed := _NUMBER.fullmatch(clause.number)) or parsed["lead"] in (
                "Exhibit ",
                "Schedule ",
            ):
                self.numbers.append(clause.number)
                continue
            parent, dot, own = parsed["count"].rpartition(".")
            key = clause.depth, f"{parsed['lead']}{parent}{own.isdigit()}{own.isupper()}"
            runs = {other: run for other, run in runs.items() if other[0] <= clause.depth}
            opens_late = own == "2" and not (dot or clause.depth or any(map(str.isdigit, self._changed)))
            if run := (_COUNTS[0], 1, 0) if opens_late else _continued(runs.get(key), own.lower()):
                runs[key], new = run, run[0][run[2]]
                own = new.upper() if own.isupper() else new
            count = f"{self._changed.get(parent, parent)}{dot}{own}"
            if own.isdigit() and parsed["lead"] != "(":
                section = parsed["count"], count
                self._changed.setdefault(*section)
            elif own.islower():
                self._changed.setdefault(f"{section[0]}({parsed['count']})", f"{section[1]}({count})")
            self.numbers.append(f"{parsed['lead'] or ''}{count}{parsed['tail']}")

    def referred(self, text: str) -> str:
        """The text, with its references to this document's own clauses following their numbers."""
        return _REFERENCE.sub(
            lambda found: found[0] if found["foreign"] else _CITED.sub(self._cited, found[0]), text
        )

    def _cited(self, number: re.Match[str]) -> str:
        section, bracket, item = number[0].partition("(")
        return self._changed.get(number[0]) or f"{self._changed.get(section, section)}{bracket}{item}"


def _continued(run: tuple[list[str], int, int] | None, count: str) -> tuple[list[str], int, int] | None:
    """A run is its kind of count, and the places in that of its last clause's old and new number."""
    if run and count in run[0] and (place := run[0].index(count)) and -1 <= place - run[1] <= _WIDEST_GAP:
        return run[0], place, run[2] + 1
    return next(((counts, 0, 0) for counts in _COUNTS if count == counts[0]), None)
