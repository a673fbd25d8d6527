"""The words of a set of documents: key terms, places, provisions, clause types, titles and parties."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple, cast

from ....storage import Store
from ..queries import names
from ..queries.conditions import CLAUSE, COVER, DAYS, TITLE, Condition, Field, FieldType, phrase_pattern
from .english import contract_words, english
from .language import Question, key, phrase_words
from .lexicon import GUESS, LOOSE, PLAIN, Key, Lexicon, Topic

_TERM_TYPES: dict[FieldType, str] = {
    "date": r"\d{4}-\d\d(-\d\d)?",
    "duration": rf"[\d.]+ (business )?({'|'.join(DAYS)})s?",
    "money": r"[\d.]+ [A-Z]{3}",
    "number": r"[\d.]+%?",
}
_ALL_NDAS = 0.9
"""When this share of the titles say so, `NDA` means any document of the set."""


class TopicPattern(NamedTuple):
    """The topic stands where one of `heads` does, if one of `needs` is near. It accounts for `around` too."""

    topic: Topic
    heads: list[Key]
    needs: list[Key]
    around: list[Key]


class ContractVocabulary:
    """terms: the key terms with their commonest values. abouts: what each provision means.

    concepts: the ontology's phrases, which are no names. parties: the words of all parties, as one text.
    """

    def __init__(self, store: Store, lexicon: Lexicon, kinds: Sequence[str], of_ndas: bool) -> None:
        from ...describe.steps.ontologies import ontology_in_use
        from ...provisions.queries.answers import provisions_of

        self._lexicon = lexicon
        entries, provisions = names.ontology_entries(store), provisions_of(store)
        self.abouts = {entry.provision: f"{entry.title}: {entry.about}" for entry in provisions}
        self.patterns = list(_patterns({entry.provision: entry.label for entry in provisions}))
        self._add_titles(names.all_values(store, "title"), kinds, of_ndas)
        self.terms = {self._term(name, own): own for name, own in names.key_term_values(store).items()}
        self.clause_labels = {one.name: one.label for one in entries if one.kind == "clause_type"}
        phrases = (phrase for entry in entries if entry.kind == "concept" for phrase in entry.phrases)
        self.concepts = {key(plain_words(phrase)) for phrase in phrases}
        parties = map(plain_words, names.all_values(store, "party"))
        self.parties = " | ".join(f" {' '.join(words)} " for words in parties)
        self._add_entries(entries)
        for name, subject in ontology_in_use(store).cover_subjects.items():
            self._add_cover(name, [name, *subject.phrases])

    def patterns_for(self, question: Question) -> list[TopicPattern]:
        of_ndas = not self.nda or any(one.word in contract_words().nda["signs"] for one in question.tokens)
        return [pattern for pattern in self.patterns if of_ndas or not pattern.topic.denial]

    def title_condition(self, words: Sequence[str]) -> tuple[Condition, bool]:
        """That the title has these words, and whether they are known to name a kind of document."""
        spellings = [sorted({word, *self._title_words[key([word])]}) for word in words]
        choices = (f"(?:{'|'.join(map(re.escape, one))})s?" for one in spellings)
        pattern = r"(?i)\b" + r"\W+".join(choices) + r"\b"
        kinds = (f" {' '.join(key(way))} #" for way in product(*spellings))
        is_kind = any(kind in self._kinds for kind in kinds) and words[0] not in contract_words().qualities
        return Condition(TITLE, "contains", (pattern,), (" ".join(words),)), is_kind

    def _term(self, name: str, values: list[str]) -> Field:
        lists = contract_words()
        shapes = (kind for kind, shape in _TERM_TYPES.items() if any(re.fullmatch(shape, v) for v in values))
        by_name: FieldType = "date" if re.search("date|deadline|next_", name) else "category"
        holder = lists.holders.get(name, "")
        type_ = cast("FieldType", lists.term_types.get(name) or next(shapes, by_name))
        yes = ("yes",) if name in lists.flags or values == ["yes"] else ()
        holder, signs = holder * (holder in self.abouts), lists.term_signs.get(name, "")
        field = Field(name, type_, "key_term", yes, holder=holder, signs=signs)
        self._lexicon.add_phrases([name, *lists.key_terms.get(name, ())], field)
        if name == "confidentiality_binds":
            mutual = Condition(field, "is", ("mutual",), ("mutual",))
            for side, meant in (("mutual", mutual), ("one_way", ~mutual)):
                self._lexicon.add_phrases(lists.nda_binds[side], meant, GUESS if self.nda else PLAIN)
        is_open = field.type == "category" and not field.yes and name != "governing_law"
        for value in values if is_open else ():
            self._lexicon.add(phrase_words(value), Condition(field, "is", (value,), (value,)))
        return field

    def _add_titles(self, titles: Sequence[str], more: Sequence[str], of_ndas: bool) -> None:
        lists, nouns = (
            contract_words(),
            {noun + s for noun in english().items["documents"] for s in ("", "s")},
        )
        self._title_words: defaultdict[Key, set[str]] = defaultdict(set)
        kinds = set()
        for words in [
            *map(plain_words, {*titles, *more}),
            *([one, "deal"] for kind in lists.kinds for one in kind),
        ]:
            for word in words:
                self._title_words[key([word])].add(word)
            kinds.add(" ".join("#" if word in nouns else "".join(key([word])) for word in words))
        self._kinds = " " + " | ".join(kinds)
        for kind in lists.kinds:
            for word in kind:
                self._title_words[key([word])].update(kind)
        nda = Condition(TITLE, "contains", (phrase_pattern(lists.nda["titles"]),), ("NDA",))
        are_all = of_ndas or sum(bool(re.search(nda.values[0], one)) for one in titles) > _ALL_NDAS * len(
            titles
        )
        self._lexicon.add_phrases(lists.nda["names"], frozenset(["item"]) if are_all else nda, PLAIN)
        self.nda = None if are_all else nda
        self.abbreviated = [nda]
        for short, title in lists.abbreviations.items():
            self.abbreviated.append(self.title_condition(title.split())[0])
            self._lexicon.add_phrases([short, f"{short}s"], self.abbreviated[-1], PLAIN)

    def _add_cover(self, name: str, phrases: list[str]) -> None:
        for test, frames in contract_words().cover.items():
            said = (frame.replace("*", phrase) for frame in frames for phrase in phrases)
            self._lexicon.add_phrases(said, Condition(COVER, test, (name, phrase_pattern(phrases)), (name,)))

    def _add_entries(self, entries: Sequence[names.OntologyEntry]) -> None:
        lists, add = contract_words(), self._lexicon.add_phrases
        law = next((field for field in self.terms if field.name == "governing_law"), None)
        for entry in entries:
            if entry.kind == "place" and law:
                parts = lists.federations.get(entry.name, [])
                label = f"that of {entry.name}{' or a part of it' * (len(parts) > 1)}"
                place = Condition(law, "is", (entry.name, *parts), (label,))
                add([*entry.phrases, *lists.place_names.get(entry.name, ())], place)
                add(["foreign"] * (entry.name in lists.place_names), ~place, GUESS)
            elif entry.kind == "clause_type":
                clause = Condition(CLAUSE, "is", tuple(_with_kinds(entry.name, entries)), (entry.label,))
                add([entry.name, entry.label, *lists.clause_types.get(entry.name, ())], clause, LOOSE)
                add([phrase for phrase in entry.phrases if " " not in phrase], clause, GUESS)


def plain_words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", text.lower())


def _patterns(labels: dict[str, str]) -> Iterator[TopicPattern]:
    def keys(phrases: Sequence[str]) -> list[Key]:
        return [key(phrase_words(phrase)) for phrase in phrases if phrase]

    lists = contract_words()
    for joined, entry in ({name: {} for name in labels} | lists.provisions).items():
        if not (provisions := tuple(name for name in joined.split(" or ") if name in labels)):
            continue
        first = provisions[0]
        topic = Topic(provisions, entry.get("label", labels[first]), denial=entry.get("denial", ""))
        own = [] if topic.denial or "label" in entry else [first, labels[first]]
        named = [(phrase, topic) for phrase in [*own, *entry.get("names", ())]]
        acts = [(phrase, topic._replace(mode=entry.get("mode", ""))) for phrase in entry.get("acts", ())]
        for phrase, meant in [*acts, *named]:
            needs, _, heads = phrase.rpartition(" + ")
            around = keys([*entry.get("around", ()), *lists.around])
            yield TopicPattern(meant, keys(heads.split("|")), keys(needs.split("|")), around)


def _with_kinds(name: str, entries: Sequence[names.OntologyEntry]) -> Iterator[str]:
    yield name
    for child in entries:
        if (child.kind, child.parent) == ("clause_type", name):
            yield from _with_kinds(child.name, entries)
