"""Deviations that were found earlier, laid over their document's clauses."""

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
        elif not _mark_part(rows[position], deviation):
            _mark_several(rows, clauses, position, deviation)
    return [row for position in sorted(rows) for row in rows[position]]


def _mark_part(rows: list[RedlineClause], deviation: Deviation) -> bool:
    """Marks a clause's text, or the part that the deviation is about; the rest stands in its own rows."""
    for index, row in enumerate(rows):
        text = "".join(span.text for span in row.text)
        if not row.deviation and deviation.text and deviation.text in text:
            before, _, after = (part.strip() for part in text.partition(deviation.text))
            texts = [redline(before, before), deviation.redline, redline(after, after)]
            first, *rest = [
                RedlineClause(
                    "", [], spans, row.part, row.depth, deviation if spans is deviation.redline else None
                )
                for spans in texts
                if spans
            ]
            first.number = row.number
            first.heading = _added(row.heading) if deviation.kind == "added" and not before else row.heading
            rows[index : index + 1] = [first, *rest]
            return True
    return False


def _mark_several(
    rows: dict[int, list[RedlineClause]], clauses: Sequence[Clause], first: int, deviation: Deviation
) -> None:
    """An added section keeps its clauses. The parts of a split clause give way to one redline."""
    left, held = deviation.text or "", []
    for position in range(first, len(clauses)):
        text, row = clauses[position].text, rows[position]
        if not left.strip() or text not in left or len(row) != 1 or row[0].deviation:
            break
        left = left.partition(text)[2] if text else left
        held.append(position)
    if not held:
        rows[first].append(RedlineClause("", [], deviation.redline, deviation=deviation))
        return
    rows[first][0].deviation = deviation
    for position in held:
        (row,) = rows[position]
        if deviation.kind == "added":
            row.heading, row.text = _added(row.heading), _added(row.text)
        elif position == first:
            row.text = deviation.redline
        else:
            rows[position] = []


def _added(spans: list[Span]) -> list[Span]:
    return [Span("added", span.text) for span in spans]
