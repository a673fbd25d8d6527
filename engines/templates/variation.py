"""How the copies of a clause vary: the usual range of its figures, and its alternative wordings."""

from collections import Counter, defaultdict

from ...core.templates import Alternative, SharedChange, Slot
from .comparer import TemplateComparer
from .usual_range import usual_range
from .word_encoding import EncodedText

_FEWEST_FIGURES = 3


def record_variation(comparer: TemplateComparer, entry: int, wordings: Counter[EncodedText]) -> None:
    """Completes a template clause from all the wordings that its copies have."""
    clause, rare = comparer.clauses[entry], comparer.template.rare
    changes: Counter[str] = Counter()
    variants: dict[tuple[str, ...], Counter[EncodedText]] = defaultdict(Counter)
    figures: dict[int, list[tuple[float, EncodedText, int, int]]] = defaultdict(list)
    for passage, count in wordings.items():
        comparison = comparer.comparison(entry, passage)
        for slot, start, end, amounts in comparison.fills:
            if amounts:
                figures[slot.start] += [(max(amounts), passage, start, end)] * count
        if comparison.changes:
            changes.update({change.key: count for change in comparison.changes})
            if keys := tuple(change.key for change in comparison.changes if change.rating.severity != "low"):
                variants[keys][passage] += count
    for slot in clause.slots:
        if len(figures[slot.start]) >= _FEWEST_FIGURES:
            _set_range(slot, figures[slot.start], rare)
    if not clause.prescribed:
        clause.shared_changes = [SharedChange(key, count) for key, count in changes.items() if count > rare]
    clause.alternatives = [
        Alternative(
            _with_slots(comparer, entry, counts.most_common(1)[0][0]),
            counts.total() / comparer.template.documents,
        )
        for counts in sorted(variants.values(), key=lambda counts: -counts.total())
        if counts.total() > rare
    ]


def _set_range(slot: Slot, figures: list[tuple[float, EncodedText, int, int]], rare: int) -> None:
    low, high = slot.low, slot.high = usual_range([amount for amount, *_ in figures], rare)
    usual = [figure for figure in figures if low <= figure[0] <= high]
    ends = (pick(usual, key=lambda figure: figure[0]) for pick in (min, max))
    slot.usual = " to ".join(dict.fromkeys(passage.quote(start, end) for _, passage, start, end in ends))


def _with_slots(comparer: TemplateComparer, entry: int, passage: EncodedText) -> str:
    """A copy's text with the names of the slots for its values."""
    wording = passage.wording
    for slot, start, end, _ in reversed(comparer.comparison(entry, passage).fills):
        if start >= passage.lead:
            first, last = passage.span(start, end)
            is_marked = wording[first - 1 : first] == "[" and wording[last : last + 1] == "]"
            wording = f"{wording[: first - is_marked]}[{slot.name}]{wording[last + is_marked :]}"
    return wording.rpartition("\n")[2]
