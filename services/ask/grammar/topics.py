"""The provisions that a question names, and the words that only help to name them."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from .contracts import TopicPattern
from .english import contract_words
from .language import Question, is_significant, key
from .lexicon import Key

_NEAR = 12
"""How many words may stand between the two parts of a provision's name, as in `share ... with employees`."""
_JOINS = ("and", "or", "but", "nor")


class _Hit(NamedTuple):
    """Words are counted from 0, without punctuation. `need` is the other part of the name."""

    head: range
    need: range
    pattern: TopicPattern

    @property
    def distance(self) -> int:
        """How many words part the two. A phrase of three words or more counts as a close pair."""
        if not self.need:
            return 0 if len(self.head) > 2 else _NEAR + 1
        return max(self.head.start - self.need.stop, self.need.start - self.head.stop + 1)


class Topics:
    """heads: by where it starts, where each topic ends and what it is. asides: the helping words' ends."""

    def __init__(
        self, question: Question, patterns: Sequence[TopicPattern], fillers: Collection[str]
    ) -> None:
        self._tokens = tokens = [token for token in question.tokens if is_significant(token.word)]
        self._words = [token.word for token in self._tokens]
        self._stems, self._fillers = key(self._words), fillers
        self._amounts = {start for start, _ in question.amounts}
        sides = self._places([key(side.split()) for side in contract_words().sides])
        self._of_sides = {place for span in sides for place in span}
        self._of_sides |= {at for at, word in enumerate(self._words) if word in contract_words().side_nouns}
        hits = self._chosen([hit for pattern in patterns for hit in self._hits(pattern)])
        helping = [span for hit in hits for span in [hit.need, *self._around(hit)] if span]
        helping += self._joining(hits, {place for span in helping for place in span})
        hits.sort(key=lambda hit: hit.head.start)
        for earlier, hit in list(pairwise(hits)):  # "return or destroy" names one provision twice.
            gap = range(earlier.head.stop, hit.head.start)
            idle = (*fillers, "and", "or", "agreement", "nda")
            is_idle = (self._words[at] in idle or any(at in span for span in helping) for at in gap)
            if earlier.pattern.topic.provisions == hit.pattern.topic.provisions and all(is_idle):
                hits.remove(hit)
                helping.append(range(gap.start, hit.head.stop))
        self.helping_ends = {tokens[at].end for span in helping for at in span}
        self.head_ends = {tokens[at].end for hit in hits for at in hit.head}
        self.heads = {tokens[at[0]].start: (tokens[at[-1]].end, one.topic) for at, _, one in hits}
        self.asides = {tokens[span[0]].start: tokens[span[-1]].end for span in sorted(helping, key=len)}

    def _places(self, phrases: Sequence[Key]) -> Iterator[range]:
        for phrase in phrases:
            for start in range(len(self._stems) if phrase[0] in self._stems else 0):
                if self._stems[start : start + len(phrase)] == phrase:
                    yield range(start, start + len(phrase))

    def _hits(self, pattern: TopicPattern) -> Iterator[_Hit]:
        for head in self._places(pattern.heads):
            needs = self._places(pattern.needs) if pattern.needs else [range(0)]
            hits = (_Hit(head, need, pattern) for need in needs if not set(need) & {*head, *self._of_sides})
            yield from (hit for hit in hits if not hit.need or hit.distance <= _NEAR)

    def _chosen(self, hits: list[_Hit]) -> list[_Hit]:
        """The closest pairs first, then the longest phrases. A word that helps one topic is no other."""
        chosen: list[_Hit] = []
        for hit in sorted(hits, key=lambda hit: (hit.distance, -len(hit.head) - len(hit.need))):
            heads = {place for other in chosen for place in other.head}
            needs = {place for other in chosen for place in other.need}
            if not set(hit.head) & (heads | needs) and not set(hit.need) & heads:
                chosen.append(hit)
        for hit in list(chosen):
            others = [other for other in chosen if other.pattern.topic[0] != hit.pattern.topic[0]]
            if any(set(hit.head) <= set(span) for other in others for span in self._around(other)):
                chosen.remove(hit)
        return chosen

    def _around(self, hit: _Hit) -> Iterator[range]:
        """Its other words, unless they belong to a figure, are asked for, or lie beyond an `and`."""
        own = [*hit.pattern.around, *hit.pattern.needs]
        spans = list(self._places(own))
        covered = {place for span in [*spans, *self._places(hit.pattern.heads)] for place in span}
        for span in spans:
            between = range(min(span.stop, hit.head.stop), max(span.start, hit.head.start))
            parted = any(self._words[at] in _JOINS and not {at - 1, at + 1} <= covered for at in between)
            counted = any(token.start in self._amounts for token in self._tokens[span.stop : span.stop + 2])
            asked = span.start == 1 and self._words[0] in ("which", "what")
            general = (
                self._stems[span.start : span.stop] in hit.pattern.around[-len(contract_words().around) :]
            )
            if not (counted or asked or (parted and not general)):
                yield span

    def _joining(self, hits: Sequence[_Hit], helping: set[int]) -> Iterator[range]:
        """The `or` of `solicit or hire employees`, and the `without` of `without prior consent`."""
        named = helping | {place for hit in hits for place in hit.head}
        for place, word in enumerate(self._words):
            if word in ("and", "or") and place - 1 in helping and place + 1 in named:
                if len(hits) == 1 or not any(place - 6 < hit.head.start < place for hit in hits):
                    yield range(place, place + 1)
            elif word == "without":
                for after in range(place + 1, len(self._words)):
                    if self._words[after] in contract_words().consent and after in helping:
                        yield range(place, place + 1)
                    if after not in helping and self._words[after] not in self._fillers:
                        break
