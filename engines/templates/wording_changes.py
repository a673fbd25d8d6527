"""Rates a replacement of words: harmless, a renaming, or a change of meaning, and how severe."""

from functools import cache
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from ...core.templates import Severity
from .value_spans import NAME
from .word_encoding import EncodedText, WordEncoder, Words

_LONGEST_PHRASE = 4
_SHORTEST_SENTENCE = 10
_STEM = 6
_ALIKE = str.maketrans("zc", "ss")

ChangeSubject = Literal["figure", "sum", "particular", "duty", "party", "law", "limit", "sentence", "wording"]


class ChangeRating(NamedTuple):
    """effect: why the change matters, to follow a colon.
    may_be_renaming: it is harmless if the document uses the new name throughout.
    polarity: negations gained, less those lost.
    subject: what changes. A `sum` is an amount of money that stays of the same order. A `particular`
    is a figure that each deal settles for itself.
    """

    severity: Severity
    effect: str = ""
    may_be_renaming: bool = False
    polarity: int = 0
    subject: ChangeSubject = "wording"


class ChangeRater:
    """Rates changes to one template's wording.

    vocabulary: the codes of the template's own words.
    places: the codes of the words in its documents' governing laws.
    """

    def __init__(self, encoder: WordEncoder, vocabulary: frozenset[str], places: frozenset[str]) -> None:
        meaning, codes = encoder.meaning, encoder.codes
        self.encoder = encoder
        self.vocabulary = vocabulary
        self.negations = codes(meaning.negations)
        self.exceptions = codes(meaning.exceptions)
        self.weighty = codes(meaning.weighty)
        familiar = {word[:_STEM] for word in encoder.spell("".join(vocabulary))}
        self.onerous = codes(word for word in meaning.onerous if word[:_STEM] not in familiar)
        self.prefixes = codes(meaning.negative_prefixes)
        self.fillers = codes(meaning.fillers)
        self.roles = codes(meaning.roles)
        self.modals = {code: force for force, verbs in meaning.modals.items() for code in codes(verbs)}
        self.opposites = [(codes(one), codes(other)) for one, other in meaning.opposites]
        self.places = places - self.fillers - codes(meaning.joiners)
        self._meaningful = self.vocabulary.union(self.roles, self.negations, self.modals, self.weighty)
        self.rating = cache(self._rate)
        self._equivalents = sorted(
            (
                (encoder.code(phrase), encoder.code(plain))
                for plain, phrases in meaning.equivalents.items()
                for phrase in phrases
            ),
            key=lambda pair: -len(pair[0]),
        )

    def _rate(self, old: Words, new: Words, before: str, after: str) -> ChangeRating | None:
        """None when the change is harmless. `before` and `after` are the unchanged words on each side."""
        is_respelt = "N" not in old.shape and self._letters(old.code) == self._letters(new.code)
        if is_respelt or old.code == new.code or self.is_typo(old, new):
            return None
        plain_old, plain_new = (self._plain(before + words.code + after) for words in (old, new))
        if plain_old == plain_new:
            return ChangeRating("low", "the meaning is the same")
        lost, gained = _surplus(plain_old, plain_new), _surplus(plain_new, plain_old)
        is_short = max(len(lost), len(gained)) <= _LONGEST_PHRASE
        if is_short and (turn := self._reversal(lost, gained, after)):
            return turn
        if self._is_renaming(old, new):
            return self._renaming(old, new)
        if is_short and self.weighty & set(lost + gained):
            return ChangeRating("high", "this shifts risk", subject="limit")
        if onerous := self.encoder.spell("".join(self.onerous.intersection(gained))):
            return ChangeRating("high", f"“{min(onerous)}” shifts risk", subject="limit")
        if self._is_slight(lost, gained, old.shape + new.shape):
            return ChangeRating("low")
        shorter, longer = sorted((old.shape, new.shape), key=len)
        is_sentence = len(shorter) < 2 and len(longer) >= _SHORTEST_SENTENCE and "!" in longer
        subject = "sentence" if is_sentence else "wording"
        return ChangeRating("medium", polarity=self._polarity(lost, gained), subject=subject)

    def onerous_word(self, passage: EncodedText) -> str:
        """The first word that brings a new kind of risk into the form, if there is one."""
        word = min(map(passage.code.index, self.onerous.intersection(passage.code)), default=None)
        return "" if word is None else passage.quote(word, word + 1)

    def _letters(self, code: str) -> str:
        return "".join(self.encoder.spell(code)).translate(_ALIKE)

    def _plain(self, code: str) -> str:
        for phrase, plain in self._equivalents:
            code = code.replace(phrase, plain)
        return code

    def is_typo(self, old: Words, new: Words) -> bool:
        """Typing errors: a letter off, giving no word that the template or the word lists know."""
        if len(old.code) != len(new.code):
            return False
        for was, now, shape in zip(old.code, new.code, new.shape, strict=True):
            if was != now:
                one, other = self._letters(was), self._letters(now)
                typos = OSA.distance(one, other)
                is_near = (typos == 1 and len(one) > 3) or (typos <= 2 and sorted(one) == sorted(other))
                if (
                    not is_near
                    or one[0] != other[0]
                    or was in self.negations
                    or now in self._meaningful
                    or shape not in "wCU"
                ):
                    return False
        return True

    def _polarity(self, lost: str, gained: str) -> int:
        """A prefix such as "non" negates only its own word, so it counts only where nothing else changes.
        The "or not" of a "whether" negates nothing.
        """
        if lost + gained == self.encoder.code("or not"):
            return 0
        negations = self.negations if len(lost + gained) == 1 else self.negations - self.prefixes
        return bool(negations & set(gained)) - bool(negations & set(lost))

    def _reversal(self, lost: str, gained: str, after: str) -> ChangeRating | None:
        """The changes of a few words that turn a statement round."""
        if polarity := self._polarity(lost, gained):
            is_alone = len(lost + gained) <= 2
            effect = (
                "this reverses the meaning"
                if is_alone
                else f"a negation is {'added' if polarity > 0 else 'lost'}"
            )
            return ChangeRating("high", effect, polarity=polarity, subject="duty" if is_alone else "limit")
        was, now = ([self.modals[code] for code in side if code in self.modals] for side in (lost, gained))
        forbids = after[:1] == self.encoder.code("not") and "advice" not in was + now
        if was and now and was[0] != now[0] and not forbids:
            return ChangeRating("high", f"{was[0]} becomes {now[0]}", subject="duty")
        for one, other in self.opposites:
            if (one & set(lost) and other & set(gained)) or (other & set(lost) and one & set(gained)):
                return ChangeRating("high", "this is the opposite", subject="duty")
        old_words, new_words = self.encoder.spell(lost), self.encoder.spell(gained)
        for prefix in self.encoder.meaning.negative_prefixes:
            if any(
                prefix + a == b or prefix + b == a for a in old_words for b in new_words if len(a + b) > 8
            ):
                return ChangeRating("high", "this is the opposite", subject="duty")
        if self.exceptions & set(lost + gained) and not (
            self.exceptions & set(lost) and self.exceptions & set(gained)
        ):
            return ChangeRating(
                "high",
                f"a limit is {'added' if self.exceptions & set(gained) else 'lifted'}",
                subject="limit",
            )
        return None

    def _is_renaming(self, old: Words, new: Words) -> bool:
        """Both sides are roles, or are written as names."""
        sides = (old, new)
        if set(old.code + new.code) <= self.roles | self.fillers:
            return all(self.roles & set(side.code) for side in sides)
        cores = [side.shape.strip("j") for side in sides]
        is_company = "s" in old.shape + new.shape
        return all(NAME.fullmatch(core) if core else is_company for core in cores)

    def _renaming(self, old: Words, new: Words) -> ChangeRating | None:
        is_new = not set(new.code) <= self.vocabulary
        if "s" in old.shape + new.shape:
            return None
        if self.roles & set(old.code) and self.roles & set(new.code):
            if ("w" in old.shape) != ("w" in new.shape):
                return ChangeRating("medium")
            if all(len(set(side.code) - self.roles - self.fillers) > 1 for side in (old, new)):
                return ChangeRating("medium", "", is_new)
            return ChangeRating("high", "a right or a duty passes to another party", is_new, subject="party")
        if self.places & set(old.code) and not set("NI") & set(old.shape + new.shape):
            return ChangeRating("medium", "another jurisdiction", subject="law")
        return ChangeRating("medium", "", is_new)

    def _is_slight(self, lost: str, gained: str, shapes: str) -> bool:
        """Only fillers, word endings, equal modals, links or a list's "and" differ."""
        stems = [
            sorted(self._stem(code) for code in side if code not in self.fillers) for side in (lost, gained)
        ]
        return stems[0] == stems[1] or set(shapes) <= set("jXL")

    def _stem(self, code: str) -> str:
        if code in self.modals:
            return "!"
        (word,) = self.encoder.spell(code)
        endings = [
            ending for ending in self.encoder.meaning.endings if word.endswith(ending) and len(word) > 4
        ]
        return word.removesuffix(max(endings, key=len, default="")).rstrip("eiy")


def _surplus(code: str, other: str) -> str:
    """The words of `code` that `other` lacks, or has less often."""
    for word in other:
        code = code.replace(word, "", 1)
    return code
