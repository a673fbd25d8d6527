"""The rules stage's pipeline: from a dataset's features to its tested, grouped and measured rules."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.hashing import content_id
from ...core.records import DatasetKind, Features
from ...core.settings.rules import RuleSearch
from ..dependence import Dependence
from .candidates import CandidateSearch
from .conditions import RuleCondition
from .contingency import count_rules
from .measures import MEASURES, measure, wilson
from .observations import independent_observations, related_blocks
from .redundancy import FindingGrouper, order_by_information
from .sentences import sentences
from .significance import FilteredRules, SignificanceFilter
from .terms import number_terms
from .vocabulary import ConditionVocabulary, build_vocabulary


class SearchSummary(NamedTuple):
    """What the search for rules with this many conditions did."""

    conditions: int
    support: float
    min_count: int
    searched: float
    cut_short: bool


class Discovery(NamedTuple):
    """rules: the most informative first. `standing` is sound, slight, definition or chance. A sound rule's
    `finding` is the id of the rule that it repeats, or its own, and its `topic` groups findings on like rows.
    """

    conditions: list[RuleCondition]
    rules: pl.DataFrame
    levels: list[SearchSummary]
    observations: int


def discover_rules(
    features: Features,
    settings: RuleSearch,
    progress: Callable[[int, int], None] = lambda done, total: None,
    dependence: Dependence | None = None,
) -> Discovery | None:
    """None when the data has nothing that could stand on both sides of a rule."""
    terms = number_terms(features)
    vocabulary = build_vocabulary(features, terms, settings)
    if not (vocabulary.given.any() and vocabulary.chosen.any()):
        return None
    dependence = dependence or Dependence(features.groups)
    rows = independent_observations(features, terms) if dependence.alike else np.arange(vocabulary.rows)
    search, significance = (
        CandidateSearch(vocabulary, rows, settings),
        SignificanceFilter(vocabulary, rows, settings, related_blocks(dependence, features.target)),
    )
    levels, parts = [], []
    for length in range(1, settings.max_conditions + 1):
        progress(length - 1, settings.max_conditions + 1)
        candidates = search.candidates(length, significance.original)
        levels.append(SearchSummary(length, *candidates[1:]))
        parts.append(significance.filter(candidates.rules, candidates.searched))
    progress(settings.max_conditions, settings.max_conditions + 1)
    filtered = FilteredRules(*map(np.concatenate, zip(*parts, strict=True)))
    filtered, finding, topic = _arrange(vocabulary, filtered, significance.independent, features.kind)
    rules = _frame(vocabulary, filtered, significance, features)
    ids = rules["rule_id"]
    rules = rules.with_columns(finding=ids.gather(finding), topic=ids.gather(topic)).with_row_index(
        "position"
    )
    used = np.unique(filtered.rules[filtered.rules >= 0])
    return Discovery([vocabulary.conditions[index] for index in used], rules, levels, len(rows))


def _arrange(
    vocabulary: ConditionVocabulary, filtered: FilteredRules, within: np.ndarray, kind: DatasetKind
) -> tuple[FilteredRules, np.ndarray, np.ndarray]:
    """The sound rules and then the others, by information, with each one's finding and topic."""
    counts = count_rules(vocabulary, filtered.rules, within)
    order = order_by_information(vocabulary, filtered.rules, counts, filtered.searched)
    filtered = filtered.take(order[np.argsort(filtered.standing[order] != "sound", kind="stable")])
    sound = slice(0, int((filtered.standing == "sound").sum()))
    grouper = FindingGrouper(vocabulary, filtered.rules[sound], filtered.each_significant[sound], within)
    finding, topic = np.tile(np.arange(len(order)), (2, 1))
    finding[sound] = grouper.representatives()
    topic[sound] = grouper.topics(finding[sound])
    # Documents that share a form share all of its clauses, which is one finding and not hundreds.
    return filtered, topic if kind == "documents" and not vocabulary.directed else finding, topic


def _frame(
    vocabulary: ConditionVocabulary,
    filtered: FilteredRules,
    significance: SignificanceFilter,
    features: Features,
) -> pl.DataFrame:
    counts = count_rules(vocabulary, filtered.rules, significance.all_rows)
    trials = count_rules(vocabulary, filtered.rules, significance.independent).antecedent.clip(1)
    used, places = np.unique(filtered.rules, return_inverse=True)
    conditions = [vocabulary.conditions[index] if index >= 0 else None for index in used]

    def sides(values: pl.Series) -> tuple[pl.Series, pl.Series]:
        cells = pl.DataFrame({str(side): values.gather(column) for side, column in enumerate(places.T)})
        antecedent = cells.select(pl.concat_list(cells.columns[:-1]).list.drop_nulls()).to_series()
        return antecedent, cells.to_series(-1)

    condition_ids, consequent_id = sides(pl.Series([c and c.id for c in conditions], dtype=pl.Int64))
    antecedent, consequent = sides(pl.Series([c and c.text for c in conditions], dtype=pl.String))
    phrases = sides(pl.Series([c and c.phrase for c in conditions], dtype=pl.String))
    keys = zip(condition_ids.list.sort().to_list(), consequent_id.to_list(), strict=True)
    rules = pl.DataFrame(
        {
            "rule_id": pl.Series([content_id(repr(key)) >> 10 for key in keys], dtype=pl.Int64),
            "condition_ids": condition_ids,
            "consequent_id": consequent_id,
            "subjects": pl.Series(np.append(vocabulary.subject, -1)[filtered.rules]).arr.to_list(),
            "antecedent": antecedent,
            "consequent": consequent,
            "count": counts.both.astype(np.int64),
            "covered": counts.antecedent.astype(np.int64),
            **measure(counts, [name for name in MEASURES if name != "fisher"]),
            "confidence_low": wilson(counts.confidence, trials, -1),
            "confidence_high": wilson(counts.confidence, trials, 1),
            "fisher": filtered.fisher,
            "p_value": np.minimum(filtered.fisher * filtered.searched, 1),
            "standing": pl.Series(filtered.standing, dtype=pl.String),
        }
    )
    return rules.with_columns(sentence=sentences(features.kind, *phrases))
