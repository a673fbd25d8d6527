"""Marks stored deviations in their document's clauses, for showing as a redline."""

from collections.abc import Sequence

from ...core.records import Clause
from ...core.templates import Deviation, RedlineClause, Span
from .redline import redline


def unmarked(clause: Clause) -> RedlineClause:
    heading, text = (redline(each, each) for each in (clause.heading, clause.text))
    return RedlineClause(clause.number, heading, text, clause.role, clause.depth)


def marked(clauses: Sequence[Clause], deviations: Sequence[Deviation]) -> list[RedlineClause]:
    """A deviation from peers has no redline, and only stands beside its clause."""
    rows = {position: [unmarked(clause)] for position, clause in enumerate(clauses)}
    for deviation in sorted(deviations, key=lambda each: each.kind == "missing"):
        if deviation.position is None and not deviation.redline:
            continue
        position = -1 if deviation.position is None else deviation.position
        if not deviation.redline:
            if all(row.deviation for row in rows[position]):
                rows[position].append(RedlineClause("", [], []))
            next(row for row in rows[position] if not row.deviation).deviation = deviation
        elif deviation.kind == "missing":
            rows.setdefault(position, []).append(
                RedlineClause("", [], deviation.redline, deviation=deviation)
            )
        else:
            _mark(rows, clauses, position, deviation)
    return [row for position in sorted(rows) for row in rows[position]]


def _mark(
    rows: dict[int, list[RedlineClause]], clauses: Sequence[Clause], first: int, deviation: Deviation
) -> None:
    """Follows the deviation's text through the clauses that hold it; it may start and end inside one.

    An added section keeps its clauses. The parts of a split clause give way to one redline.
    """
    left = deviation.text or ""
    for position in range(first, len(clauses)):
        opens = position == first
        left = left if opens else left.lstrip().removeprefix(clauses[position].heading).lstrip()
        for index, row in enumerate(rows[position]):
            if parts := _parts(row, left, opens):
                before, held, after = parts
                spans = redline("", held) if deviation.kind == "added" else deviation.redline * opens
                own = RedlineClause("", [], spans, row.part, row.depth, deviation if opens else None)
                rows[position][index : index + 1] = _divided(
                    row, before, own, after, deviation.kind == "added"
                )
                left = left[len(held) :]
                break
        else:
            if opens:
                rows[first].append(RedlineClause("", [], deviation.redline, deviation=deviation))
            return
        if not left.strip():
            return


def _parts(row: RedlineClause, left: str, opens: bool) -> tuple[str, str, str] | None:
    """An unmarked row's text before, within and after the part of `left` that it holds."""
    if row.deviation or any(span.change != "same" for span in row.text):
        return None
    text = "".join(span.text for span in row.text)
    if left and left in text:
        return text.partition(left)
    starts = range(max(1, len(text)) if opens else 1)
    start = next((start for start in starts if left.startswith(text[start:])), None)
    return None if start is None else (text[:start], text[start:], "")


def _divided(
    row: RedlineClause, before: str, own: RedlineClause, after: str, is_added: bool
) -> list[RedlineClause]:
    lead, rest = (
        [RedlineClause("", [], [Span("same", text)], row.part, row.depth)] if text else []
        for text in (before.strip(), after.strip())
    )
    rows = [*lead, *[own] * bool(own.text or own.deviation or is_added), *rest]
    for first in rows[:1]:
        first.number = row.number
        first.heading = [Span("added" if is_added and not lead else "same", s.text) for s in row.heading]
    return rows
