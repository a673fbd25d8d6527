"""`Copy`: one document's clauses and key terms, the input of template building."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...core.records import Clause

_LONGEST_SECTION = 60
_CAPTION = re.compile(r"[A-Z][\w/-]*(?: (?:[A-Z][\w/-]*|of|and|with|for|to|[/&])){0,5}")
_AMENDMENT = re.compile(
    r"(?i)\b(?:amendment|addendum|amending|amendatory|modification|change order"
    r"|(?:extension|supplement) (?:of|to))\b(?! and restate)"
)
_DEFINITION = re.compile(r'["“]+([^"”]{2,60})["”],? (?:means|shall mean|has the meaning)')
_FIELD = re.compile(rf"({_CAPTION.pattern}): ")


def caption(text: str) -> str:
    """A line such as `Non-Competition`, which heads the fields below it; else nothing."""
    return text if _CAPTION.fullmatch(text) else ""


def defined_term(text: str) -> str:
    """The term that a definition opens with; else nothing."""
    return found[1] if (found := _DEFINITION.match(text)) else ""


def is_amendment(title: str) -> bool:
    return bool(_AMENDMENT.search(title))


class Copy(NamedTuple):
    """wordings: each clause's heading and text. parts: each clause's role.
    terms: key terms, as name and value.
    """

    item_id: int
    wordings: Sequence[tuple[str, str]]
    parts: Sequence[str]
    depths: Sequence[int]
    numbers: Sequence[str]
    terms: Sequence[tuple[str, str]] = ()
    name: str = ""

    @classmethod
    def of(cls, clauses: Sequence[Clause], item_id: int = 0, terms: Sequence[tuple[str, str]] = ()) -> "Copy":
        wordings = [(clause.heading, clause.text) for clause in clauses]
        parts, depths = [clause.role for clause in clauses], [clause.depth for clause in clauses]
        return cls(item_id, wordings, parts, depths, [clause.number for clause in clauses], terms)

    def layout(self, position: int) -> tuple[str, int, str]:
        return self.parts[position], self.depths[position], self.numbers[position]

    def section_of(self, position: int) -> str:
        """The heading of the clause, or of one that it stands under. A field goes by its caption and name."""
        if field := _FIELD.match(self.wordings[position][1]):
            heading, text = self.wordings[position - 1] if position else ("", "")
            return ": ".join(filter(None, ["" if heading else caption(text), field[1]]))
        depth = self.depths[position]
        for above in range(position, max(-1, position - _LONGEST_SECTION), -1):
            is_sibling = (
                above < position and self.depths[above] == depth and self.numbers[position][:1].isdigit()
            )
            if self.wordings[above][0] and self.depths[above] <= depth and not is_sibling:
                return self.wordings[above][0]
            depth = min(depth, self.depths[above])
        return ""

    @property
    def date(self) -> str:
        """Its ISO date; empty if it states none."""
        return next(iter(self.values("agreement_date") or self.values("effective_date")), "")

    @property
    def amends(self) -> bool:
        return any(map(is_amendment, self.values("title")))

    def values(self, term: str) -> list[str]:
        return [value for name, value in self.terms if name == term]
