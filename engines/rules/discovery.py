"""From a dataset's features to its rules, each with its measures and its standing."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.hashing import content_id
from ...core.records import Features
from ...core.settings.rules import RuleSearch
from ..bitsets import pack_rows
from .candidates import Candidates, Prospector
from .conditions import Condition
from .definitions import Ties, first_twins
from .evidence import beat_all_shorter, contests, count_rules, witnesses
from .findings import Findings, leading_order
from .measures import MEASURES, measure, wilson
from .sentences import sentences
from .vocabulary import Vocabulary, build_vocabulary

_MOST_BY_CHANCE = 100
"""How many of the rules that could be chance are kept, of each length, to show what was turned down."""
_SLIGHT_LIFT, _SLIGHT_CONVICTION = 1.5, 1.1
_CERTAIN = 0.95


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


class _Judged(NamedTuple):
    rules: np.ndarray
    standing: np.ndarray
    fisher: np.ndarray
    searched: np.ndarray
    firm: np.ndarray

    def take(self, rows: np.ndarray) -> "_Judged":
        return _Judged(*(column[rows] for column in self))


def discover_rules(
    features: Features, settings: RuleSearch, progress: Callable[[int, int], None] = lambda done, total: None
) -> Discovery | None:
    """None when the data has nothing that could stand on both sides of a rule."""
    vocabulary = build_vocabulary(features, settings)
    if not (vocabulary.given.any() and vocabulary.chosen.any()):
        return None
    rows = witnesses(features)
    prospector, judge = Prospector(vocabulary, rows, settings), _Judge(vocabulary, rows, settings)
    levels, parts = [], []
    for length in range(1, settings.max_conditions + 1):
        progress(length - 1, settings.max_conditions + 1)
        candidates = prospector.candidates(length, judge.original | (length == 1))
        levels.append(Level(length, *candidates[1:]))
        parts.append(judge.judge(candidates))
    progress(settings.max_conditions, settings.max_conditions + 1)
    judged, finding, topic = judge.arrange(_Judged(*map(np.concatenate, zip(*parts, strict=True))))
    rules = _frame(vocabulary, judged, judge, features)
    ids = rules["rule_id"]
    rules = rules.with_columns(finding=ids.gather(finding), topic=ids.gather(topic)).with_row_index(
        "position"
    )
    used = np.unique(judged.rules[judged.rules >= 0])
    return Discovery([vocabulary.conditions[index] for index in used], rules, levels, len(rows))


class _Judge:
    """Prunes redundant candidates and gives each of the others its standing, shortest first."""

    def __init__(self, vocabulary: Vocabulary, rows: np.ndarray, settings: RuleSearch) -> None:
        self._vocabulary, self._settings = vocabulary, settings
        self._ties, self._twins = Ties(vocabulary, rows), first_twins(vocabulary)
        self._shorter = 1
        self.original = self._twins == np.arange(len(self._twins))
        self.everyone = pack_rows(np.ones(vocabulary.rows, np.bool_))
        self.witnesses = pack_rows(np.bincount(rows, minlength=vocabulary.rows) > 0)

    def judge(self, candidates: Candidates) -> _Judged:
        vocabulary, settings, length = self._vocabulary, self._settings, candidates.rules.shape[1] - 1
        rules = np.column_stack([np.sort(candidates.rules[:, :-1], axis=1), candidates.rules[:, -1]])
        searched = max(candidates.searched, 1) * settings.max_conditions
        counts = count_rules(vocabulary, rules, self.witnesses)
        fisher = counts.fisher
        significant = fisher * searched <= settings.significance
        kept = np.flatnonzero(
            significant
            | (np.argsort(np.argsort(np.where(significant, 1, fisher), kind="stable")) < _MOST_BY_CHANCE)
        )
        rules, counts, fisher, significant = rules[kept], counts.take(kept), fisher[kept], significant[kept]

        weakest = np.max([t.fisher for t in contests(vocabulary, rules, counts, self.witnesses)], axis=0)
        whole = count_rules(vocabulary, rules, self.everyone)
        defined, restated = self._definitions(rules, whole.confidence, significant)
        kept = ~restated & (whole.confidence >= settings.min_confidence * (1 - 1e-12))
        # Any condition could be tacked on to any significant shorter rule, so that is how many were tried.
        kept &= (length == 1) | (weakest * self._shorter * vocabulary.given.sum() <= settings.significance)
        kept[kept] = beat_all_shorter(vocabulary, rules[kept], self.everyone)

        self._shorter = max(1, int((kept & significant).sum()))

        slight = (whole.lift < _SLIGHT_LIFT) & (whole.conviction < _SLIGHT_CONVICTION)
        standing = np.select([~significant, defined, slight], ["chance", "definition", "slight"], "sound")
        padding = np.full((len(rules), settings.max_conditions - length), -1, np.int32)
        padded = np.column_stack([rules[:, :-1], padding, rules[:, -1]])
        firm = weakest * searched <= settings.significance
        return _Judged(padded, standing, fisher, np.full(len(rules), searched), firm).take(kept)

    def arrange(self, judged: _Judged) -> tuple[_Judged, np.ndarray, np.ndarray]:
        """The rules in their leading order, the sound ones first, with each one's finding and topic."""
        counts = count_rules(self._vocabulary, judged.rules, self.witnesses)
        order = leading_order(judged.rules, counts, judged.searched)
        judged = judged.take(order[np.argsort(judged.standing[order] != "sound", kind="stable")])
        sound = slice(0, int((judged.standing == "sound").sum()))
        findings = Findings(self._vocabulary, judged.rules[sound], judged.firm[sound], self.witnesses)
        finding, topic = np.tile(np.arange(len(order)), (2, 1))
        finding[sound] = findings.leaders()
        topic[sound] = findings.topics(finding[sound])
        return judged, finding, topic

    def _definitions(
        self, rules: np.ndarray, confidence: np.ndarray, significant: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Which rules are definitions, and which only restate a definition or another rule through one."""
        single, twinned = rules.shape[1] == 2, ~self.original[rules].all(axis=1)
        if self._vocabulary.directed:
            return np.zeros(len(rules), np.bool_), twinned
        if single:
            self._ties.examine(rules[significant])
        tied = self._ties.bind(rules)
        same = self._twins[rules[:, 0]] == self._twins[rules[:, -1]]
        defined = (
            single
            & (same | tied)
            & (confidence >= _CERTAIN)
            & (~twinned | same & self.original[rules].any(axis=1))
        )
        return defined, (tied | twinned) & ~defined


def _frame(vocabulary: Vocabulary, judged: _Judged, judge: _Judge, features: Features) -> pl.DataFrame:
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
    return rules.with_columns(sentence=sentences(features.kind))
