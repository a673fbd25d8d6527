"""`frequent_itemsets` and `association_rules`, the public mining functions."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeVar, get_args

import numpy as np
import polars as pl

from ...core.errors import InputError, unknown
from ..threads import map_slices
from .baskets import Baskets, encode
from .itemset_tree import ItemsetTree
from .list_column import ListColumn
from .measures import MEASURES, Counts, known_measures
from .miner import Algorithm, Budget, OverBudget, count_for, lowest_fitting, mine, support_above
from .mlxtend_miners import ALGORITHMS
from .rule_generation import ConsequentExtender, RuleNodes, single_consequents

AnyBaskets = pl.Series | pl.DataFrame | Iterable[Iterable[Any]]
Kind = Literal["all", "closed", "maximal"]
Result = TypeVar("Result")

_MODEST_BYTES = 100_000_000
"""What a result may take when the support is left to the miner."""
_ITEMSET_BYTES, _RULE_BYTES, _ITEM_BYTES = 160, 60, 20
_MLXTEND_ITEMSET_BYTES = 1000
"""mlxtend holds each itemset as a Python set."""
_ROWS_AT_ONCE = 15_000


def frequent_itemsets(
    baskets: AnyBaskets,
    min_support: float | None = None,
    *,
    max_length: int | None = None,
    kind: Kind = "all",
    algorithm: Algorithm = "auto",
    memory_gb: float = 4.0,
) -> pl.DataFrame:
    """`items`, `count` and `support` of every non-empty set that is in `min_support` of the baskets.

    baskets: lists of items, a Polars list Series, or a one-hot pandas or Polars frame with a column an item.
    Without `min_support`, it is the lowest that gives a modest result: read it from the `support` column.
    A support that would need more than `memory_gb` is refused, with one that works.
    kind: `closed` keeps the sets that no superset matches in count; `maximal`, those with none frequent.
    """
    if kind not in get_args(Kind):
        raise unknown("kind of itemset", kind, get_args(Kind))
    _check_length("max_length", max_length, 1)
    encoded, labels = encode(baskets)
    # Whether a set is closed or maximal depends on those one item longer.
    searched = max_length and max_length + (kind != "all")

    def attempt(min_count: int, memory: float) -> tuple[ItemsetTree, np.ndarray]:
        tree = _mine(encoded, min_count, memory, searched, algorithm)
        _memory_left(tree, memory, _ITEM_BYTES if kind == "all" else 12)
        if kind == "all":
            return tree, np.arange(len(tree), dtype=np.int32)
        kept = tree.closed() if kind == "closed" else tree.maximal()
        return tree, np.flatnonzero(kept & (tree.nodes.length <= (max_length or len(tree)))).astype(np.int32)

    tree, chosen = _within_memory(attempt, min_support, encoded.rows, memory_gb)
    items = ListColumn(tree, chosen, labels)
    map_slices(items.fill, len(chosen), _ROWS_AT_ONCE)
    count = (tree.nodes.support if kind == "all" else tree.nodes.support[chosen]).astype(np.int64)
    return _frame([items.series("items")], {"count": count, "support": count / encoded.rows})


def association_rules(
    baskets: AnyBaskets,
    min_support: float | None = None,
    min_confidence: float = 0.8,
    *,
    max_length: int | None = None,
    max_consequent: int = 1,
    measures: Iterable[str] | Literal["all"] = ("support", "confidence", "lift", "leverage", "conviction"),
    algorithm: Algorithm = "auto",
    memory_gb: float = 4.0,
) -> pl.DataFrame:
    """`antecedent`, `consequent`, `count` and the `measures` of every rule that reaches both thresholds.

    A rule's support is the share of baskets with both of its sides, and `max_length` counts both.
    `baskets`, `min_support` and `memory_gb` are as in `frequent_itemsets`.
    """
    if not 0 <= min_confidence <= 1:
        raise InputError(f"min_confidence is {min_confidence}. Give a share from 0 to 1.")
    _check_length("max_length", max_length, 2)
    _check_length("max_consequent", max_consequent, 1)
    wanted = known_measures(measures)
    encoded, labels = encode(baskets)

    def attempt(min_count: int, memory: float) -> tuple[ItemsetTree, list[RuleNodes]]:
        tree = _mine(encoded, min_count, memory, max_length, algorithm)
        return tree, _splits(tree, min_confidence, max_consequent, memory, _RULE_BYTES + 8 * len(wanted))

    tree, parts = _within_memory(attempt, min_support, encoded.rows, memory_gb)
    return _rules_frame(
        tree, RuleNodes(*map(np.concatenate, zip(*parts, strict=True))), labels, wanted, encoded.rows
    )


def _rules_frame(
    tree: ItemsetTree, rules: RuleNodes, labels: Any, measures: list[str], rows: int
) -> pl.DataFrame:
    antecedent, consequent = (ListColumn(tree, side, labels) for side in rules[1:])
    count, values = np.empty(len(rules.whole), np.int64), np.empty((len(measures), len(rules.whole)))

    def fill(part: slice) -> None:
        antecedent.fill(part)
        consequent.fill(part)
        count[part], *sides = (tree.nodes.support.take(nodes[part]) for nodes in rules)
        counts = Counts(count[part], sides[0], sides[1], rows)
        for column, name in zip(values, measures, strict=True):
            column[part] = MEASURES[name](counts)

    map_slices(fill, len(count), _ROWS_AT_ONCE)
    lists = [antecedent.series("antecedent"), consequent.series("consequent")]
    return _frame(lists, {"count": count, **dict(zip(measures, values, strict=True))})


def _splits(
    tree: ItemsetTree, min_confidence: float, max_consequent: int, memory: float, rule_bytes: int
) -> list[RuleNodes]:
    memory = _memory_left(tree, memory, 16)
    level = single_consequents(tree, min_confidence)
    extender = ConsequentExtender(tree, min_confidence) if max_consequent > 1 else None
    parts: list[RuleNodes] = []
    for size in range(1, max_consequent + 1):
        wider = []
        for rules in level:
            if extender and size > 1:
                rules = extender.extend(rules)
            memory -= len(rules.whole) * rule_bytes + int(tree.nodes.length.take(rules.whole).sum()) * 16
            if memory < 0:
                raise OverBudget
            wider.append(rules)
        parts += wider
        if not (level := [rules for rules in wider if len(rules.whole)]):
            break
    return parts


def _within_memory(
    attempt: Callable[[int, float], Result], min_support: float | None, rows: int, memory_gb: float
) -> Result:
    if min_support is not None and not 0 < min_support <= 1:
        raise InputError(f"min_support is {min_support}. Give a share of the baskets, above 0 and at most 1.")
    memory, low = memory_gb * 1e9, min(2, max(rows, 1))
    if min_support is not None:
        low = count_for(min_support, rows)
        try:
            return attempt(low, memory)
        except OverBudget:
            pass

    def modestly(count: int) -> Result:
        return attempt(count, min(memory, _MODEST_BYTES) if count < rows else memory)

    try:
        count, result = lowest_fitting(modestly, low, rows)
    except OverBudget:
        raise InputError(
            "So many items are in every basket that no support gives a result that fits in memory. "
            "Set max_length, or leave those items out."
        ) from None
    if min_support is None:
        return result
    raise InputError(
        f"min_support {min_support:g} would need more than {memory_gb:g} GB. "
        f"Use {support_above(count, rows):g}, which works, or set max_length."
    )


def _mine(
    baskets: Baskets, min_count: int, memory: float, max_length: int | None, algorithm: Algorithm
) -> ItemsetTree:
    if algorithm not in get_args(Algorithm):
        raise unknown("algorithm", algorithm, get_args(Algorithm))
    itemsets = int(memory / (_MLXTEND_ITEMSET_BYTES if algorithm in ALGORITHMS else _ITEMSET_BYTES))
    budget = Budget(min(itemsets, 1 << 30))
    return mine(baskets, min_count, budget, max_length=max_length, algorithm=algorithm)


def _memory_left(tree: ItemsetTree, memory: float, item_bytes: int) -> float:
    """The memory that is left beside the tree."""
    left = memory - len(tree) * _ITEMSET_BYTES / 2 - int(tree.nodes.length.sum()) * item_bytes
    if left < 0:
        raise OverBudget
    return left


def _check_length(name: str, length: int | None, least: int) -> None:
    if length is not None and length < least:
        raise InputError(f"{name} is {length}. Give at least {least}.")


def _frame(lists: list[pl.Series], numbers: dict[str, np.ndarray]) -> pl.DataFrame:
    return pl.DataFrame([*lists, *(pl.Series(name, values) for name, values in numbers.items())])
