"""Ranking passages: BM25 over stems, with word pairs, character n-grams and the passage's document."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from .words import TermColumns, letter_runs, stem, words

_SATURATION, _LENGTH_EFFECT = 1.2, 0.75
_WEIGHTS = {"stems": 1.0, "pairs": 0.3, "runs": 0.1, "titles": 0.5, "documents": 0.5}


class Ranking(NamedTuple):
    """Each passage's score and its share of the question's weight; and the words that none has."""

    scores: np.ndarray
    coverage: np.ndarray
    absent: list[str]


class _Layer(NamedTuple):
    """BM25 weights, one row a term."""

    terms: TermColumns
    weights: csr_array

    def scores(self, terms: Sequence[str]) -> np.ndarray:
        rows = sorted({self.terms.columns[term] for term in terms if term in self.terms.columns})
        return self.weights[rows].sum(axis=0)


class PassageIndex:
    def __init__(self, layers: dict[str, _Layer], documents: np.ndarray, stop_words: Collection[str]) -> None:
        self._layers = layers
        self._documents = documents
        self._stop_words = stop_words

    @classmethod
    def build(
        cls,
        texts: Sequence[str],
        stop_words: Collection[str],
        titles: Sequence[str] | None = None,
        documents: Sequence[int] | None = None,
    ) -> Self:
        """`documents` numbers each passage's document from 0. A title counts as part of its passage."""
        heads = [_content(title, stop_words) for title in titles or [""] * len(texts)]
        split = [head + _content(text, stop_words) for head, text in zip(heads, texts, strict=True)]
        stems = [list(map(stem, row)) for row in split]
        owner = np.array(documents or [0] * len(texts), dtype=np.int64)
        owns = csr_array((np.ones(len(owner)), (owner, np.arange(len(owner)))))
        roots, pairs, distinct, runs, in_titles = (TermColumns() for _ in range(5))
        has_stem = roots.counts(stems, grow=True)
        has_word = distinct.counts(split, grow=True)
        has_run = has_word @ runs.counts([letter_runs(word, [4]) for word in distinct.columns], grow=True)
        layers = {
            "stems": _bm25(roots, has_stem),
            "pairs": _bm25(pairs, pairs.counts(list(map(_pairs, stems)), grow=True)),
            "runs": _bm25(runs, has_run),
            "titles": _bm25(in_titles, in_titles.counts([list(map(stem, row)) for row in heads], grow=True)),
            "documents": _bm25(roots, owns @ has_stem),
        }
        return cls(layers, owner, stop_words)

    def rank(self, question: str, synonyms: Mapping[str, Sequence[str]] | None = None) -> Ranking:
        """`synonyms` maps a stem to others that may stand for it."""
        asked = _content(question, self._stop_words)
        stems = list(map(stem, asked))
        groups = {root: [root, *(synonyms or {}).get(root, ())] for root in stems}
        terms = {"pairs": _pairs(stems), "runs": [run for word in asked for run in letter_runs(word, [4])]}
        scores = np.zeros(len(self._documents))
        for name, layer in self._layers.items():
            found = layer.scores(terms[name]) if name in terms else _best_of_each(layer, groups)
            scores += _WEIGHTS[name] * (found[self._documents] if name == "documents" else found)
        held = np.array([self._layers["stems"].scores(group) > 0 for group in groups.values()])
        held = held.reshape(len(groups), len(scores))
        weight = _idf(held.sum(axis=1), len(scores))
        nowhere = {root for root, row in zip(groups, held, strict=True) if not row.any()}
        absent = [word for word in dict.fromkeys(asked) if stem(word) in nowhere]
        return Ranking(scores, weight @ held / (weight.sum() or 1), absent)

    def arrays(self) -> dict[str, np.ndarray]:
        """All that `from_arrays` needs."""
        arrays = {"owners": self._documents}
        for name, (terms, weights) in self._layers.items():
            arrays |= {
                f"{name}.terms": np.frombuffer("\n".join(terms.columns).encode(), dtype=np.uint8),
                f"{name}.shape": np.array(weights.shape),
                **{f"{name}.{part}": getattr(weights, part) for part in ("data", "indices", "indptr")},
            }
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], stop_words: Collection[str]) -> Self:
        layers = {}
        for name in _WEIGHTS:
            terms = TermColumns(arrays[f"{name}.terms"].tobytes().decode().splitlines())
            parts = tuple(arrays[f"{name}.{part}"] for part in ("data", "indices", "indptr"))
            layers[name] = _Layer(terms, csr_array(parts, shape=tuple(arrays[f"{name}.shape"])))
        return cls(layers, arrays["owners"], stop_words)


def _content(text: str, stop_words: Collection[str]) -> list[str]:
    return [word for word in words(text) if word not in stop_words]


def _pairs(stems: Sequence[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(stems)]


def _best_of_each(layer: _Layer, groups: Mapping[str, Sequence[str]]) -> np.ndarray:
    """Each word scores once: by itself, or somewhat less by its best synonym."""
    total = layer.scores([])
    for root, group in groups.items():
        total = total + np.max(
            [layer.scores([term]) * (1 if term == root else 0.7) for term in group], axis=0
        )
    return total


def _idf(holders: np.ndarray, passages: int) -> np.ndarray:
    return np.log1p((passages - holders + 0.5) / (holders + 0.5))


def _bm25(terms: TermColumns, counts: csr_array) -> _Layer:
    lengths = counts.sum(axis=1)
    damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths / (lengths.mean() or 1))
    weights = csr_array(counts.T, dtype=np.float32)
    weights.data *= (_SATURATION + 1) / (weights.data + damping[weights.indices])
    rarity = _idf(np.diff(weights.indptr), len(lengths))
    weights.data *= np.repeat(rarity, np.diff(weights.indptr))
    return _Layer(terms, weights)
