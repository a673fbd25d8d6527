"""Cutting a question into words and phrases, each with all that it could mean in one dataset."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from ....core.numbers import CURRENCY_SIGNS
from ....storage import Store
from ..queries.conditions import NAME, WORDING, Condition, Field, phrase_pattern
from .amounts import Span, measure_of
from .contracts import ContractVocabulary, plain_words
from .english import english
from .language import Question, Token, is_significant, key, name_words, parse, phrase_words
from .lexicon import GUESS, LOOSE, OWN, PLAIN, WEAK, Sense, Topic, cues_of, grammar_keys
from .naming import find_names
from .topics import Topics
from .vocabulary import ITEM, Vocabulary

_LONGEST_PHRASE = 12
_ARTICLES = ("a", "an", "the", "both", "their", "its")


@dataclass(eq=False)
class Word:
    """A word or phrase. lead: the fillers and commas before it. is_name: it is written as a name."""

    text: str
    start: int
    end: int
    senses: list[Sense] = field(default_factory=list)
    lead: tuple[str, ...] = ()
    is_name: bool = False

    @property
    def cues(self) -> frozenset[str]:
        return cues_of(self.senses)

    @property
    def fields(self) -> list[Field]:
        return [meaning for meaning, _ in self.senses if isinstance(meaning, Field)]

    @property
    def is_known(self) -> bool:
        return any(sense.rank < GUESS for sense in self.senses)


def cut(question: Question, vocabulary: Vocabulary, store: Store) -> list[Word]:
    """From left to right, the longest known phrase each time. Unknown words in a row are one word."""
    words = list(_Cutter(question, vocabulary, find_names(question, vocabulary, store)).words())
    words = words[_preamble(question, words) :]
    if vocabulary.contracts:
        words = _with_titles(_with_mentions(words, question), question, vocabulary.contracts)
    joined: list[Word] = []
    for word in words if vocabulary.contracts else _without_idle(words, vocabulary):
        last = joined[-1] if joined else Word("", 0, 0, is_name=True)
        is_unknown = not (word.lead or last.senses or word.senses or last.is_name or word.is_name)
        if (shared := _of_one_name(last, word)) or is_unknown or _is_suffix(last, word):
            last.text, last.end = question.text[last.start : word.end], word.end
            last.senses = shared or last.senses
        else:
            joined.append(word)
            is_listed = len(joined) > 2 and not word.lead and joined[-2].cues & {"and", "or"}
            word.senses = _merged(_by_preposition(word, joined[-3 if is_listed else -1].lead, vocabulary))
            if word.text == "one" and (last.is_name or word.lead[-1:] == ("the",)):  # "the Acme one"
                word.senses.append(Sense(frozenset() if word.lead else ITEM, WEAK))
    for word in joined:
        word.senses = _outcome_first(word.senses, vocabulary.target)
    for before, word in pairwise(joined):  # "The longest bill" goes by its length, and not by its depth.
        lengths = [one for one in word.fields if "length" in name_words(one.name)]
        if lengths and before.text.lower() in english().of_length:
            word.senses = [one for one in word.senses if one.meaning in lengths]
    return joined


def _outcome_first(senses: list[Sense], target: Field | None) -> list[Sense]:
    """Part of the target's values goes before part of a flag's name: `fraud` is not `suspected fraud`."""
    ranks = [rank for one, rank in senses if isinstance(one, Condition) and one.field == target]
    flags = [one for one in senses if isinstance(one.meaning, Field) and one.meaning.yes]
    return [one for one in senses if not (ranks and one in flags and one.rank >= max(LOOSE, min(ranks)))]


def _without_idle(words: list[Word], vocabulary: Vocabulary) -> Iterator[Word]:
    """Without the noun of `loan purpose`, and a verb that only leads to a column: `treated with steroids`."""
    is_dated = any(field.type == "date" for field in vocabulary.fields)
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        meanings = [meaning for meaning, rank in after.senses if rank < GUESS] if after else []
        is_when = is_dated and any(getattr(one, "period", None) for one in meanings)
        is_when = is_when or (is_dated and after and after.text.lower() in english().by_time)
        leads_on = after and meanings and not is_when and not after.cues & {"and", "or"}
        is_verb = key([word.text.lower()])[0:1] in vocabulary.linking
        trails = before and any(not one.yes for one in before.fields)
        is_verb = is_verb and (leads_on or (trails and (word.lead or word.text.endswith(("ed", "nt")))))
        is_plain = after and not after.lead and any(not one.yes for one in after.fields) and not after.cues
        is_noun = word.cues == ITEM and is_plain and not word.text.endswith("s")
        is_noun = is_noun and all(rank for _, rank in word.senses) and word.lead[-1:] != ("each",)
        is_noun = is_noun or (word.cues == {"dataset"} and not (after and after.cues))
        sizes = {len(vocabulary.values.get(one, ())) for one in after.fields} if after else set()
        is_size = any(getattr(one, "whole", None) in sizes - {0} for one, _ in word.senses)
        is_between = before and (before.cues & {"between", "per"} or "across" in word.lead)
        is_noun = is_noun or (is_size and word.lead[-1:] == ("the",) and is_between)  # "the two classes"
        if is_noun or (is_verb and not word.is_known):
            if after:
                after.lead = (*word.lead, *["did"] * bool(is_verb and leads_on), *after.lead)
        else:
            is_light = word.cues and (word.cues <= {"run", "belong", "best"} or word.text.endswith("ed"))
            is_value = word.text in english().linking.split() and any(not rank for _, rank in word.senses)
            is_either = is_value and after and set(after.lead) <= set(_ARTICLES) and not after.cues
            if is_verb and (is_light or is_either):
                word.senses = [*word.senses, Sense(frozenset(), WEAK if is_light else OWN)]  # "own a car"
            yield word


def _of_one_name(last: Word, word: Word) -> list[Sense]:
    """What both are parts of, in any order: `firm liver` for `liver_firm`."""
    parts = [{meaning for meaning, rank in one.senses if rank in (LOOSE, WEAK)} for one in (last, word)]
    is_close = set(word.lead) <= {"of", "at", "on", "the", "in", "for", "s", "a", "an", "is", "was"}
    return [Sense(one, PLAIN) for one, _ in last.senses if is_close and one and one in parts[0] & parts[1]]


def _preamble(question: Question, words: Sequence[Word]) -> int:
    """How many words make up a first sentence about the speaker that names nothing in the dataset."""
    opening = re.match(r"(?:I|We|My|Our)\b[^.?!]*[.!] (?=[A-Z])", question.text)
    own = [word for word in words if opening and word.start < opening.end()]
    senses = [(word, meaning) for word in own for meaning, rank in word.senses if rank < GUESS]
    is_plain = all(isinstance(one, frozenset) or word.text.startswith("next ") for word, one in senses)
    said = re.sub(
        r"(?<=\w\w[^\Wi]s) that\b", "", question.wording
    )  # "contracts that" points back at nothing.
    is_narrowed = any(word in english().narrowing for word in phrase_words(said))
    return len(own) * (is_plain and not is_narrowed and not any(word.text.istitle() for word in own))


class _Cutter:
    def __init__(self, question: Question, vocabulary: Vocabulary, named: dict[Span, list[Sense]]) -> None:
        self._question, self._vocabulary, self._named = question, vocabulary, named
        contracts = vocabulary.contracts
        patterns = contracts.patterns_for(question) if contracts else []
        self._topics = Topics(question, patterns, vocabulary.lexicon.fillers)
        self._before: list[Word] = []

    def words(self) -> Iterator[Word]:
        tokens, lead, reached = self._question.tokens, [], 0
        for index, token in enumerate(tokens):
            if token.start < reached:
                continue
            found, reached = self._longest(tokens[index:])
            if not found and (is_significant(token.word) or token.word in ",;:"):
                lead.append(token.word if is_significant(token.word) else ",")
            for word in found:
                word.lead, lead = (*lead, *word.lead), []
                self._before.append(word)
                yield word

    def _longest(self, tokens: Sequence[Token]) -> tuple[list[Word], int]:
        """The words that start at the first token, and where they end. A filler or a sign gives none."""
        question, (first, start, _) = self._question, tokens[0]
        end, senses, rewritten = self._phrase(tokens)
        spans = {end: senses} if end else {}
        for (opening, closing), amount in question.amounts.items():
            if opening == start:
                # "two year" may be a kind of contract, but "two years" is a length of time.
                is_plural = question.text[closing - 1] == "s"
                spans[closing] = [*spans.get(closing, ())] * (not is_plural) + [Sense(amount, PLAIN)]
        if head := self._topics.heads.get(start):
            others = spans.get(head[0], [])
            is_term = any(isinstance(sense.meaning, Field) for sense in others)
            spans[head[0]] = [Sense(head[1], PLAIN if is_term else OWN), *others]
        spans |= {span[1]: self._quoted(span) for span in question.quotations if span[0] == start}
        named = {span[1]: senses for span, senses in self._named.items() if span[0] == start}
        spans |= {closing: own for closing, own in named.items() if not head or closing > head[0]}
        last, aside = max(spans, default=0), self._topics.asides.get(start, 0)
        is_term = any(isinstance(meaning, Field | Topic) for meaning, _ in spans.get(last, ()))
        is_file = any(getattr(meaning, "field", None) == NAME for meaning, _ in spans.get(last, ()))
        is_own = last in self._topics.helping_ends or (not is_term and last in self._topics.head_ends)
        is_longer = last > aside and (last in named or not is_own)
        if aside and not is_longer and not is_file and not (head and head[0] == aside):
            return [], aside
        if not last and (first in self._vocabulary.lexicon.fillers or not is_significant(first)):
            return [], start + 1
        last = last or tokens[0].end
        text = question.text[start:last]
        if rewritten and last == end:
            return [replace(word, text=text, start=start, end=last) for word in rewritten], last
        return [Word(text, start, last, spans.get(last, []), is_name=last in named)], last

    def _phrase(self, tokens: Sequence[Token]) -> tuple[int, list[Sense], list[Word]]:
        """Where the longest phrase that starts here ends, and its senses or the words that it stands for."""
        vocabulary = self._vocabulary
        for size in range(min(len(tokens), _LONGEST_PHRASE) * is_significant(tokens[0].word), 0, -1):
            words, end = [token.word for token in tokens[:size]], tokens[size - 1].end
            if not is_significant(words[-1]) or (words[0], self._question.text[end : end + 1]) == ("a", "-"):
                continue
            before_amount = _comes_before_amount(tokens[size:])
            is_dated = before_amount or _comes_before_amount(tokens[size + 1 :])
            ending = "?" * (not any(is_significant(token.word) for token in tokens[size:]))
            other = vocabulary.rewrites.get(" ".join(words) + ending) or vocabulary.rewrites.get(
                " ".join(words)
            )
            if other and not (is_dated and "today" in other):
                parts = list(_Cutter(parse(other), vocabulary, {}).words())
                if all(part.is_known for part in parts):
                    return end, [], parts
            bare = [words[0], *(word for word in words[1:-1] if word not in _ARTICLES), *words[1:][-1:]]
            named = (
                one for one in vocabulary.lexicon.look_up(bare) if not isinstance(one.meaning, frozenset)
            )
            senses = vocabulary.lexicon.look_up(words) or list(named)
            if before_amount and words[0] in ("and", "or"):  # "60 and over", but "under 20 and over 10".
                senses = senses if size == 1 else []
            if "," in words:
                senses = [sense for sense in senses if "," in "".join(getattr(sense.meaning, "words", ""))]
            if senses := [sense for sense in senses if self._is_meant(sense, tokens[0].start, end)]:
                return end, senses, []
        is_new = not vocabulary.contracts and tokens[0].word not in vocabulary.lexicon.fillers
        is_new = is_new and key([tokens[0].word]) not in vocabulary.linking  # "applied" is no "appliance".
        senses = vocabulary.lexicon.akin(tokens[0].word) if is_new else []
        return tokens[0].end * bool(senses), senses, []

    def _is_meant(self, sense: Sense, start: int, end: int) -> bool:
        """A value that is more likely plain English, as the grade A is, must be written as a value."""
        text, meaning = self._question.text[start:end], sense.meaning
        is_filler = text.lower() in self._vocabulary.lexicon.fillers
        if isinstance(meaning, frozenset) and "not" in meaning:  # "exception" has the stem of "except".
            return text.lower() in (*english().grammar["not"], *english().findings["not"], "n't", "n’t")
        if meaning == ITEM and text.lower().endswith(("ed", "ing")):  # A "joint filing" is no file.
            return self._vocabulary.kind == "baskets"
        if not isinstance(meaning, Condition):
            is_column = isinstance(meaning, Field) and sense.rank == OWN and len(text) > 3
            return not is_filler or is_column or any(at == end + 1 for at, _ in self._question.amounts)
        is_plain = key(phrase_words(text)) in grammar_keys() or not (text[1:] and re.search(r"[^\W\d]", text))
        if not (is_filler or is_plain):
            return True
        is_written = start > 0 and text[0].isupper() and not self._question.text.isupper()
        last = next((word for word in reversed(self._before) if not word.cues & {"is", "or"}), None)
        fields = [getattr(one, "field", one) for one, _ in last.senses] if last else []
        return is_written or (meaning.field in fields and not (is_filler and len(text) > 1))

    def _quoted(self, span: Span) -> list[Sense]:
        """A value or a name of the dataset's own, or else wording to look for."""
        phrase, vocabulary = self._question.quotations[span], self._vocabulary
        inner = self._named.get((span[0] + 1, span[1] - 1), [])
        own = inner + [sense for sense in vocabulary.lexicon.look_up(phrase_words(phrase)) if not sense.rank]
        texts = [WORDING] if vocabulary.contracts else [f for f in vocabulary.fields if f.type == "text"]
        patterns = (phrase_pattern([phrase]),)
        return own + [Sense(Condition(one, "contains", patterns, (phrase,)), PLAIN) for one in texts]


def _comes_before_amount(tokens: Sequence[Token]) -> bool:
    word = tokens[0].word if tokens else "."
    spelt = word in english().numbers or word in ("than", "last", "this", "next")
    return spelt or word[0].isdigit() or word in CURRENCY_SIGNS


def _is_suffix(last: Word, word: Word) -> bool:
    """Whether a word adds nothing to the field before it: `sodium level`, `tenure in months`."""
    if word.lead:
        units = [measure_of(one.unit) for one in last.fields if one.unit]
        return word.lead in (("in",), (",", "in")) and measure_of(word.text.lower()) in units
    suffixes = [*english().suffixes, *["count"] * any(one.is_numeric for one in last.fields)]
    is_free = not last.cues and not any(sense.rank == OWN for sense in word.senses)
    is_column = any(one.source == "column" for one in last.fields)
    is_same = last.fields and {*last.fields} <= {*word.fields} and not (is_column and last.cues | word.cues)
    return bool(is_same or (is_column and is_free and set(key([word.text.lower()])) & set(key(suffixes))))


def _merged(senses: Sequence[Sense]) -> list[Sense]:
    """Part of several values of one column means any of them: `check` is an electronic or a mailed one."""
    merged: dict[object, Sense] = {}
    for meaning, rank in senses:
        is_part = isinstance(meaning, Condition) and meaning.test == "is" and rank < GUESS
        group = (getattr(meaning, "field", None), rank) if is_part else meaning
        if isinstance(meaning, Condition) and isinstance(earlier := merged.get(group, [None])[0], Condition):
            values, words = earlier.values + meaning.values, earlier.words + meaning.words
            meaning = replace(meaning, values=values, words=words)
        merged[group] = Sense(meaning, rank)
    return list(merged.values())


def _by_preposition(word: Word, lead: Sequence[str], vocabulary: Vocabulary) -> list[Sense]:
    """A place after `to` is the destination, even if only the origin has it."""
    sides = {
        preposition: [one for one in vocabulary.fields if set(name_words(one.name)) & set(names)]
        for preposition, names in english().prepositions.items()
        if {"to", "from"} & set(lead)
    }
    wanted = [one for each in lead[-2:] for one in sides.get(each, ()) if one.type in ("category", "text")]
    for meaning, rank in word.senses if len(wanted) == 1 else ():
        if isinstance(meaning, Condition) and any(meaning.field in side for side in sides.values()):
            return [Sense(replace(meaning, field=wanted[0]), rank)]
    return word.senses


def _with_mentions(words: list[Word], question: Question) -> list[Word]:
    """What follows `mention`, up to a verb or the end, is wording to look for. Otherwise it means `say`."""
    cue = next((word for word in words if "mention" in word.cues), None)
    if cue is None:
        return words
    place = words.index(cue) + 1
    runs: list[list[Word]] = [[]]
    for word in words[place:]:
        if word.cues & {"and", "or"} and runs[-1]:
            runs += [[word], []]
        elif word.cues & {"not", "item"} or (word.is_name and runs[-1]) or (word.lead and any(runs)):
            break
        else:
            runs[-1].append(word)
    runs = runs if runs[-1] else runs[:-2]
    rest = words[place + sum(map(len, runs)) :]
    near = words[place : len(words) - len(rest) + 1]
    topics = [one for word in near for one, _ in word.senses if isinstance(one, Topic)]
    if not runs or any(topic.denial for topic in topics) or (topics and rest and not rest[0].cues):
        is_negated = place > 1 and "not" in words[place - 2].cues
        cue.senses = [Sense(frozenset(["silent" if is_negated else "clause"]))]
        return [word for word in words if not (is_negated and word is words[place - 2])]
    for run in runs[::2]:
        text = question.text[run[0].start : run[-1].end]
        phrase = question.quotations.get((run[0].start, run[-1].end))
        root = re.sub(r"(?<=\w{4})(?:ing|ed|e?s|y|e)$", "", text)
        pattern = phrase_pattern([phrase]) if phrase else phrase_pattern([root], "(?:ing|ed|e?s|y|ies|e)?")
        wording = Condition(WORDING, "contains", (pattern,), (phrase or text,))
        run[:] = [Word(text, run[0].start, run[-1].end, [Sense(wording)], run[0].lead)]
    runs[0][0].lead = (*cue.lead, "have")
    return [*words[: place - 1], *(word for run in runs for word in run), *rest]


def _with_titles(words: list[Word], question: Question, contracts: ContractVocabulary) -> list[Word]:
    """The words right before `agreements` name a kind of document, if titles have them there."""
    for place, word in reversed(list(enumerate(words))):  # "the Acme licence" leaves out the noun.
        run = list(takewhile(lambda one: not one.lead and not one.cues, words[place + 1 : place + 4]))
        after = words[place + 1 + len(run) :][:1]
        is_named = word.is_name and "the" in word.lead and not (after and after[0].cues & {"item", "clause"})
        while run and not contracts.title_condition(plain_words(" ".join(one.text for one in run)))[1]:
            run.pop()
        if is_named and run:
            words.insert(place + 1 + len(run), Word("document", run[-1].end, run[-1].end, [Sense(ITEM)]))
    for noun in [word for word in words[1:] if word.cues == ITEM and not word.lead]:
        end, size = words.index(noun), 4
        while size := min(size, end):
            run = words[end - size : end]
            text = question.text[run[0].start : run[-1].end]
            title, is_kind = contracts.title_condition(plain_words(text) or ["?"])
            if any(map(_shapes_a_question, run)) or not is_kind:
                run[0].senses += [Sense(title, GUESS)] * (size == 1)
                size -= 1
                continue
            words[end - size : end] = [Word(text, run[0].start, run[-1].end, [Sense(title)], run[0].lead)]
            end -= size  # "supply, license or distribution agreements" names three kinds.
            is_joined = end > 1 and bool(words[end - 1].cues & {"and", "or"}) and not run[0].lead
            size, end = 4 * (is_joined or run[0].lead == (",",)), end - is_joined
    for word, after in pairwise([*words, None]):  # "NDAs" is a kind of document, and a word for them too.
        is_last = not (after and after.cues & {"clause", "item"})
        if word and any(word.senses == [(one, PLAIN)] for one in contracts.abbreviated) and is_last:
            words.insert(words.index(word) + 1, Word(word.text, word.end, word.end, [Sense(ITEM)]))
    return words


def _shapes_a_question(word: Word) -> bool:
    """Whether it is grammar, a place or a file, and so no part of a title."""
    named = {one.field.name for one, rank in word.senses if isinstance(one, Condition) and not rank}
    is_grammar = word.cues & {"not", "and", "or", "count", "all", "item", "per"}
    return bool(is_grammar or named & {"name", "governing_law"})
