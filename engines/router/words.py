"""Words, stems and their counts as sparse matrices."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy.sparse import csr_array
from Stemmer import Stemmer

_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+|[$£€%]")


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    # A stemmer must not be shared between threads, and is cheap to make.
    return Stemmer("english", 0).stemWord(word)


def letter_runs(word: str, sizes: Iterable[int]) -> list[str]:
    """The word's character n-grams, its ends included. They match across misspellings and word forms."""
    padded = f" {word} "
    return [padded[start : start + size] for size in sizes for start in range(len(padded) - size + 1)]


class TermColumns:
    """Gives each distinct term a column."""

    def __init__(self, terms: Iterable[str] = ()) -> None:
        self.columns = {term: column for column, term in enumerate(terms)}

    def __len__(self) -> int:
        return len(self.columns)

    def counts(self, rows: Sequence[Sequence[str]], *, grow: bool) -> csr_array:
        """How often each row has each term. A new term gets a column if `grow`, and is left out if not."""
        columns, terms = self.columns, list(chain.from_iterable(rows))
        if grow:
            for term in dict.fromkeys(terms):
                columns.setdefault(term, len(columns))
        column = np.array([columns.get(term, -1) for term in terms], dtype=np.int64)
        row = np.repeat(np.arange(len(rows)), [len(terms) for terms in rows])
        known = column >= 0
        ones = np.ones(known.sum(), dtype=np.float32)
        return csr_array((ones, (row[known], column[known])), shape=(len(rows), len(columns)))
