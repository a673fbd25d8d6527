"""The terms of texts: stems, the phrases that a thesaurus knows, and topics."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ..router.words import stem

Phrase = tuple[str, ...]
"""Stems. As a term, they are joined by spaces."""

WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+|[$£€%]")
TOPIC = "#"
"""Opens the term of a topic, such as a type of clause, which a passage is given and does not spell."""
_LONGEST_WORD = 40


@lru_cache(maxsize=200_000)
def root(word: str) -> str:
    """A word's stem, without capitals, accents or ligatures."""
    if not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    return stem(word.casefold()[:_LONGEST_WORD])


def phrase(text: str) -> Phrase:
    return tuple(map(root, WORD.findall(unicodedata.normalize("NFC", text))))


class Thesaurus:
    """What a search knows of the language and the field.

    stop_words: not indexed. frames: passed over in a query. absences: phrases that turn the rest of a query
    into what is not wanted. jargon: phrases that people search by, and that documents put otherwise.
    denials: phrases that rule out a piece of jargon right after them.
    """

    def __init__(
        self,
        stop_words: str = "",
        frames: str = "",
        absences: Iterable[str] = (),
        denials: Iterable[str] = (),
    ) -> None:
        self.stop_words, self.frames = frozenset(phrase(stop_words)), frozenset(phrase(frames))
        self.absences, self.denials = list(map(phrase, absences)), list(map(phrase, denials))
        self.alternatives: dict[Phrase, dict[Phrase, float]] = {}
        self.jargon: set[Phrase] = set()
        self.topics: dict[str, set[frozenset[str]]] = {}

    def relate(self, asked: Iterable[str], written: Iterable[str], weight: float) -> None:
        """Where a query has one of `asked`, any of `written` counts for this much of it."""
        others = [each for each in map(phrase, written) if each]
        for own in filter(None, map(phrase, asked)):
            known = self.alternatives.setdefault(own, {})
            known |= {other: max(weight, known.get(other, 0)) for other in others if other != own}

    def name_topic(self, topic: str, names: Iterable[str]) -> None:
        """A query that has all the words of one of these names asks for the topic."""
        words = {frozenset(phrase(name)) - self.stop_words for name in names}
        self.topics.setdefault(TOPIC + topic, set()).update(filter(None, words))

    @cached_property
    def phrases(self) -> frozenset[Phrase]:
        """Those of several words, which are indexed as terms."""
        known = (each for own, others in self.alternatives.items() for each in (own, *others))
        return frozenset(each for each in known if len(each) > 1)


class Stems(NamedTuple):
    """The words of some texts in order, each as the `row` of its text and the `column` of its stem."""

    row: np.ndarray
    column: np.ndarray
    stems: dict[str, int]
    texts: int

    def counts(self, stop_words: Collection[str]) -> csr_array:
        """A row for each text and a column for each stem."""
        kept = np.array([each not in stop_words for each in self.stems], bool)[self.column]
        return count_matrix(self.row[kept], self.column[kept], (self.texts, len(self.stems)))

    def phrase_counts(self, phrases: Sequence[Phrase]) -> csr_array:
        """A column for each phrase. All are followed at once, a word at a time, as in a trie."""
        size = len(self.stems)
        spelt = {
            tuple(self.stems[word] for word in each): place
            for place, each in enumerate(phrases)
            if all(word in self.stems for word in each)
        }
        opens = np.zeros(size, bool)
        opens[[words[0] for words in spelt]] = True
        start = np.flatnonzero(opens[self.column])
        nodes = {words[:1]: words[0] for words in spelt}
        node, length = self.column[start].astype(np.int64), 1
        rows, columns = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        while nodes:
            ending = np.full(max(nodes.values()) + 1, -1, np.int32)
            ending[list(nodes.values())] = [spelt.get(words, -1) for words in nodes]
            whole = np.flatnonzero(ending[node] >= 0)
            whole = whole[self.row[start[whole]] == self.row[start[whole] + length - 1]]
            rows.append(self.row[start[whole]])
            columns.append(ending[node[whole]])
            longer = list({words[: length + 1]: 0 for words in spelt if len(words) > length})
            edges = [nodes[words[:-1]] * size + words[-1] for words in longer]
            within = np.searchsorted(start, len(self.column) - length)
            steps = pl.Series(node[:within] * size + self.column[start[:within] + length])
            node = steps.replace_strict(
                edges, range(len(edges)), default=-1, return_dtype=pl.Int64
            ).to_numpy()
            start, node, length = start[:within][node >= 0], node[node >= 0], length + 1
            nodes = {words: number for number, words in enumerate(longer)}
        return count_matrix(np.concatenate(rows), np.concatenate(columns), (self.texts, len(phrases)))


def tokenise(texts: pl.Series) -> Stems:
    """Gives each text the stems that `phrase` would. Each distinct word is stemmed once."""
    lists = texts.str.normalize("NFC").str.extract_all(WORD.pattern)
    words = lists.explode().drop_nulls().cast(pl.Categorical(pl.Categories.random()))
    codes, distinct = words.to_physical().to_numpy(), words.unique()
    roots = list(map(root, distinct.cast(pl.String).to_list()))
    stems = {each: column for column, each in enumerate(sorted(set(roots)))}
    columns = np.zeros(int(codes.max(initial=0)) + 1, np.int32)
    columns[distinct.to_physical().to_numpy()] = [stems[each] for each in roots]
    rows = np.repeat(np.arange(len(texts), dtype=np.int32), lists.list.len().to_numpy())
    return Stems(rows, columns[codes], stems, len(texts))


def count_matrix(
    rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int], each: np.ndarray | float = 1.0
) -> csr_array:
    """Going by way of the transpose sorts by counting, which is several times as quick as SciPy's own way."""
    order = np.argsort(rows, kind="stable") if (rows[1:] < rows[:-1]).any() else slice(None)
    starts = np.searchsorted(rows[order], np.arange(shape[0] + 1, dtype=rows.dtype)).astype(np.int32)
    data = np.full(len(rows), each, np.float32)[order]
    counts = csr_array((data, columns[order].astype(np.int32), starts), shape=shape).tocsc()
    counts.sum_duplicates()
    return csr_array(counts)
