"""The halves of facts that a list splits: "Licensee shall not:" in one wording, "assign it" in another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from .facts import ASIDE, NEXT_ITEM, PREDICATE, VERBS, Fact, Sentences, negates
from .lead_ins import Fragment

_BETWEEN = rf"(?:[NnFAH]|{ASIDE})*"
_OPEN = re.compile(
    rf"(?:(?<=[oF])M(?P<inverted>[^VB;.M:]{{1,12}}(?=:?$))?|[MgH])(?P<filler>{_BETWEEN})(?P<be>B)?"
    r"(?:,?[&o(][^;:]*|[,p][^;:M]*|f[xc]?(?:[,p][^;:M]*)?|d)?:?$"
)
_HEAD = re.compile("[MgH]")
_CONDITION = re.compile(r"w[^MVB;]*:$|w$")
_SUBJECT = re.compile(r"[^MVBg;:]{0,8}[cCP]:?")
_QUALIFIER = re.compile(r"[NAFp][^MVB;:]*:")
_BEFORE_OBJECTS = re.compile(r"(?:[pd][^M;:]{0,12}|f[xc]?)?:")
_ITEM = re.compile(
    rf"(?:p[^;.M:]{{1,25}}?,|p[dxcCp&A]{{1,12}}?(?<![dp])(?=V)|(?P<before>[NFA]*)(?P<modal>M))?"
    rf"(?P<filler>{_BETWEEN})(?P<to>d)?A*(?P<be>BA*)?{VERBS}"
)
_OWN_PREDICATE = re.compile(r"[^.;:Mwt(]*(?<![&o,])M|[cCxd]{0,3}B")
_OBJECT = re.compile(r"p?[dxC,&A]{0,5}c")
_LISTED = re.compile(r"[a-z•●○◦▪■·*–-]")


class Fragments(Sentences):
    """Reads how each wording could continue a lead-in, and what lead-in it ends with."""

    def fragments(self, facts: Sequence[Fact]) -> Iterator[tuple[int, Fragment]]:
        """Each with its wording's number. `facts` are those that the wordings give by themselves."""
        own = defaultdict(list)
        for fact in facts:
            own[fact.wording].append(fact)
        for wording, (first, start, end) in enumerate(self._extents()):
            stop = self.letters.find(".", start, end)
            opening = (fact for fact in own.get(wording, ()) if start <= fact.head < stop)
            found = [
                *self._opening(start, stop),
                *(_statement(fact) for fact in opening if not fact.modality or fact.head == start),
            ]
            if _LISTED.match(self._tokens.text, self._tokens.text_starts[wording]):
                found.append(Fragment("listed"))
            if self.letters[end - 2 : end] != "..":
                last = max(self.letters.rfind(".", start, end - 1) + 1, start) if stop > start else first
                found += self._closing(last, end - 1, own.get(wording, ()))
            yield from ((wording, fragment) for fragment in dict.fromkeys(found))

    def _extents(self) -> Iterator[tuple[int, int, int]]:
        """Where each wording's letters start, where those after its heading start, and where they end."""
        tokens, count = self._tokens, len(self._tokens.text_starts)
        bounds = np.searchsorted(tokens.wording[self._token], np.arange(count + 1)).tolist()
        starts = np.searchsorted(tokens.first_char[self._token], tokens.text_starts).tolist()
        return zip(bounds[:-1], starts, bounds[1:], strict=True)

    def _opening(self, start: int, stop: int) -> Iterator[Fragment]:
        item = _ITEM.match(self.letters, start, stop)
        if item and "V" in item["verbs"] and self._is_verb(item):
            modality, negated = self._mood_at(item.start("modal")) if item["modal"] else (None, False)
            negated |= negates((item["before"] or "") + item["filler"])
            listed = NEXT_ITEM.finditer(self.letters, item.end(), stop) if item["filler"][-1:] == ")" else ()
            for verbs in (item, *listed):
                yield from self._predicates(verbs, bool(item["be"]), modality, negated)
        elif "M" not in self.letters[start : min(stop, start + 8)] and (
            found := _OBJECT.match(self.letters, start, stop)
        ):
            yield Fragment("object", object=self._grammar.concepts[self._concept[found.end() - 1]])

    def _is_verb(self, item: re.Match[str]) -> bool:
        """Not so in "the use", "use of" and "use by others is"."""
        if item["to"] and self._written(item.start("to")).lower() != "to":
            return False
        return bool(item["modal"] or item["be"] or item["to"]) or not (
            self._written(item.end()).lower() == "of" or _OWN_PREDICATE.match(self.letters, item.end())
        )

    def _predicates(
        self, verbs: re.Match[str], be: bool, modality: str | None, negated: bool
    ) -> Iterator[Fragment]:
        after = range(verbs.end(), self._segment_end(verbs.end()))
        negated |= self.letters.startswith("n", verbs.end())
        for relation, at in self._relations(verbs).items():
            name, _, range_ = self._grammar.relations[relation]
            passive = be and self._is_passive(name, at)
            object_ = None if passive else self._first(after, range_)
            yield Fragment("predicate", None, name, object_, modality, negated, passive=passive)

    def _closing(self, start: int, end: int, facts: Sequence[Fact]) -> list[Fragment]:
        """What a wording's last sentence leaves for its sub-clauses to finish."""
        letters = self.letters
        if not letters.endswith(("w", "w:"), start, end):
            for head in _HEAD.finditer(letters, start, end):
                lead_in = _OPEN.match(letters, head.start(), end)
                if lead_in and (lead_in["inverted"] or not PREDICATE.match(letters, head.start(), end)):
                    return [self._lead_in(lead_in, start)]
        if _CONDITION.search(letters, start, end):
            return [Fragment("condition")]
        if _QUALIFIER.fullmatch(letters, start, end):
            return [Fragment("qualifier", negated=negates(letters[start]))]
        if _SUBJECT.fullmatch(letters, start, end) and not self._tokens.in_heading[self._token[start]]:
            places = range(start, end - (letters[end - 1] == ":"))
            return [self._party("subject", places)._replace(negated=letters[start] == "n")]
        return [
            _statement(fact)._replace(part="verb")
            for fact in facts
            if fact.head >= start and not fact.object and _BEFORE_OBJECTS.fullmatch(letters, fact.end, end)
        ]

    def _lead_in(self, found: re.Match[str], start: int) -> Fragment:
        head = found.start()
        lead = max(self._lead(head), start)
        if not self._asserts(found, lead):
            return Fragment("condition")
        modality, negated = ("must", False) if self.letters[head] == "g" else self._mood_at(head)
        negated |= negates(found["filler"]) or self._denies(lead, head)
        return self._party("mood", self._subject_places(found, lead))._replace(
            modality=modality, negated=negated, passive=bool(found["be"])
        )

    def _party(self, part: str, places: range) -> Fragment:
        """The words before a verb, as the one who acts and as what a passive verb would act on."""
        subject, known = self._actor(places[::-1][:8], self._grammar.actors)
        return Fragment(part, subject, object=self._first(places, self._grammar.objects), known=known)


def _statement(fact: Fact) -> Fragment:
    return Fragment(
        "statement", fact.subject, fact.relation, fact.object, fact.modality, fact.negated, fact.known
    )
