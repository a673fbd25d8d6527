"""From a dataset's features to its rules, each with its measures and its standing."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.hashing import content_id
from ...core.records import DatasetKind, Features
from ...core.settings.rules import RuleSearch
from .candidates import Prospector
from .conditions import Condition
from .evidence import count_rules
from .findings import Findings, leading_order
from .judging import Judge, Judged
from .measures import MEASURES, measure, wilson
from .sentences import sentences
from .terms import number_terms
from .vocabulary import Vocabulary, build_vocabulary
from .witnesses import witnesses


class Level(NamedTuple):
    """What the search for rules with this many conditions did."""

    conditions: int
    support: float
    min_count: int
    searched: float
    cut_short: bool


class Discovery(NamedTuple):
    """rules: in their leading order. `standing` is sound, slight, definition or chance. A sound rule's
    `finding` is the id of the rule that it echoes, or its own, and its `topic` groups findings on like rows.
    """

    conditions: list[Condition]
    rules: pl.DataFrame
    levels: list[Level]
    witnesses: int


def discover_rules(
    features: Features, settings: RuleSearch, progress: Callable[[int, int], None] = lambda done, total: None
) -> Discovery | None:
    """None when the data has nothing that could stand on both sides of a rule."""
    terms = number_terms(features)
    vocabulary = build_vocabulary(features, terms, settings)
    if not (vocabulary.given.any() and vocabulary.chosen.any()):
        return None
    rows = witnesses(features, terms)
    prospector, judge = Prospector(vocabulary, rows, settings), Judge(vocabulary, rows, settings)
    levels, parts = [], []
    for length in range(1, settings.max_conditions + 1):
        progress(length - 1, settings.max_conditions + 1)
        candidates = prospector.candidates(length, judge.original)
        levels.append(Level(length, *candidates[1:]))
        parts.append(judge.judge(candidates.rules, candidates.searched))
    progress(settings.max_conditions, settings.max_conditions + 1)
    judged = Judged(*map(np.concatenate, zip(*parts, strict=True)))
    judged, finding, topic = _arrange(vocabulary, judged, judge.witnesses, features.kind)
    rules = _frame(vocabulary, judged, judge, features)
    ids = rules["rule_id"]
    rules = rules.with_columns(finding=ids.gather(finding), topic=ids.gather(topic)).with_row_index(
        "position"
    )
    used = np.unique(judged.rules[judged.rules >= 0])
    return Discovery([vocabulary.conditions[index] for index in used], rules, levels, len(rows))


def _arrange(
    vocabulary: Vocabulary, judged: Judged, within: np.ndarray, kind: DatasetKind
) -> tuple[Judged, np.ndarray, np.ndarray]:
    """The rules in their leading order, the sound ones first, with each one's finding and topic."""
    counts = count_rules(vocabulary, judged.rules, within)
    order = leading_order(vocabulary, judged.rules, counts, judged.searched)
    judged = judged.take(order[np.argsort(judged.standing[order] != "sound", kind="stable")])
    sound = slice(0, int((judged.standing == "sound").sum()))
    findings = Findings(vocabulary, judged.rules[sound], judged.firm[sound], within)
    finding, topic = np.tile(np.arange(len(order)), (2, 1))
    finding[sound] = findings.leaders()
    topic[sound] = findings.topics(finding[sound])
    # Documents that share a form share all of its clauses, which is one finding and not hundreds.
    return judged, topic if kind == "documents" and not vocabulary.directed else finding, topic


def _frame(vocabulary: Vocabulary, judged: Judged, judge: Judge, features: Features) -> pl.DataFrame:
    counts = count_rules(vocabulary, judged.rules, judge.everyone)
    trials = count_rules(vocabulary, judged.rules, judge.witnesses).antecedent.clip(1)
    used, places = np.unique(judged.rules, return_inverse=True)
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
            "subjects": pl.Series(np.append(vocabulary.subject, -1)[judged.rules]).arr.to_list(),
            "antecedent": antecedent,
            "consequent": consequent,
            "count": counts.both.astype(np.int64),
            "covered": counts.antecedent.astype(np.int64),
            **measure(counts, [name for name in MEASURES if name != "fisher"]),
            "confidence_low": wilson(counts.confidence, trials, -1),
            "confidence_high": wilson(counts.confidence, trials, 1),
            "fisher": judged.fisher,
            "p_value": np.minimum(judged.fisher * judged.searched, 1),
            "standing": pl.Series(judged.standing, dtype=pl.String),
        }
    )
    return rules.with_columns(sentence=sentences(features.kind, *phrases))
