"""Grammar-guided genetic programming of the agents' programs: derivation, crossover and mutation."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

Grammar = Mapping[str, Sequence[Sequence[str]]]
"""For each symbol, its productions. The first must not lead back to the symbol."""

MOST_WORDS = 24
_MOST_DEPTH = 2
_MUTATION_RATE = 0.3
_RANK_DECAY = 0.6


class Program(NamedTuple):
    """A derivation tree. A word of the language has no parts."""

    symbol: str
    parts: tuple["Program", ...] = ()

    def words(self) -> list[str]:
        return [word for part in self.parts for word in part.words()] if self.parts else [self.symbol]

    def __str__(self) -> str:
        return " ".join(self.words())


def derive(grammar: Grammar, symbol: str, rng: Random, depth: int = 0) -> Program:
    """A random derivation of a symbol."""
    if symbol not in grammar:
        return Program(symbol)
    productions = grammar[symbol]
    production = productions[0] if symbol == "program" and depth >= _MOST_DEPTH else rng.choice(productions)
    return Program(symbol, tuple(derive(grammar, part, rng, depth + 1) for part in production))


def breed(grammar: Grammar, ranked: Sequence[Program], rng: Random) -> Program:
    """A child of two parents drawn by exponential rank, best first: subtree crossover, then mutation."""
    while True:
        mother, father = rng.choices(ranked, [_RANK_DECAY**rank for rank in range(len(ranked))], k=2)
        donated = [subtree for _, subtree in _subtrees(father)]
        shared = {part.symbol for part in donated}
        path, old = rng.choice([place for place in _subtrees(mother) if place[1].symbol in shared])
        child = _grafted(mother, path, rng.choice([part for part in donated if part.symbol == old.symbol]))
        if child == mother or rng.random() < _MUTATION_RATE:
            path, old = rng.choice(list(_subtrees(child)))
            child = _grafted(child, path, derive(grammar, old.symbol, rng, len(path)))
        if len(child.words()) <= MOST_WORDS:
            return child


@lru_cache(maxsize=4096)
def alpha(text: str) -> float:
    """The long-range correlation of a text's bits: 0.5 for noise, and more for text with structure."""
    bits = np.unpackbits(np.frombuffer("".join(text.split()).encode(), np.uint8))
    walk = np.cumsum(2.0 * bits - 1)
    lags = 2 ** np.arange(max(2, int(np.log2(len(bits) / 4)) + 1))
    rises = (walk[lag:] - walk[:-lag] for lag in lags.tolist())
    variances = [each @ each / len(each) - (each.sum() / len(each)) ** 2 for each in rises]
    spreads, centred = np.log2(np.maximum(variances, 1e-18)) / 2, np.arange(len(lags)) - (len(lags) - 1) / 2
    return round(float(centred @ spreads / (centred @ centred)), 9)


def _subtrees(program: Program, path: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], Program]]:
    if program.parts:
        yield path, program
        for index, part in enumerate(program.parts):
            yield from _subtrees(part, (*path, index))


def _grafted(program: Program, path: tuple[int, ...], graft: Program) -> Program:
    if not path:
        return graft
    parts = list(program.parts)
    parts[path[0]] = _grafted(parts[path[0]], path[1:], graft)
    return Program(program.symbol, tuple(parts))
