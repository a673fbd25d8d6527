"""Reports the differences within a form of only two documents, where neither is the standard."""

from collections.abc import Sequence

from ...core.phrases import listed, plural
from ...core.templates import Deviation, Template, lasting_id
from .copies import Copy

_MOST_HEADINGS = 4


def pair_findings(template: Template, pair: Sequence[Copy]) -> list[Deviation]:
    """One finding for each of the two, if they differ in more than names, figures and formalities."""
    differing = [
        clause
        for clause in template.clauses
        if clause.text
        and (clause.copies == 1 or any(each.share < 1 for each in clause.alternatives))
        and clause.role != "dropped"
        and clause.part not in ("title", "signature")
    ]
    if not differing:
        return []
    headings = [f"“{heading}”" for heading in dict.fromkeys(c.heading for c in differing) if heading]
    where = plural(len(differing), "clause") + f" ({listed(headings, most=_MOST_HEADINGS)})" * bool(headings)
    wordings = [text for c in differing for text in (c.text, *(each.text for each in c.alternatives))]
    return [
        Deviation(
            lasting_id(copy.item_id, *wordings),
            copy.item_id,
            "changed",
            "medium",
            f"Differs from {other.name or 'the other'}, the only other copy of its form, in {where}. "
            "Neither is the standard; `kinfold compare` redlines them.",
            "",
            None,
            None,
            None,
            None,
        )
        for copy, other in zip(pair, reversed(pair), strict=True)
    ]
