"""Making amendments' changes in the text of the agreement."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz import fuzz

from ....core.amounts import ORDINALS
from ....core.records import Clause
from ....ontology.amending import worded
from ....ontology.instructions import Instruction, NewWording, labels_of, sentences_of

_SAME_SENTENCE = 60


class Source(NamedTuple):
    """The passage that changed something. `step` counts the changes, in the order in which they were made."""

    step: int
    item_id: int
    position: int
    passage: str
    deletes: bool = False


@dataclass(eq=False)
class LiveClause:
    """A clause of the text in force. It is `unsure` if its `source` changes it in a way that was not made."""

    clause: Clause
    parent: "LiveClause | None"
    source: Source | None = None
    unsure: bool = False

    def is_in(self, other: "LiveClause") -> bool:
        return self is other or bool(self.parent and self.parent.is_in(other))


class Consolidation:
    """`originals` has the agreement's own parts by their position, also those that have since been struck."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        self.originals: list[LiveClause] = []
        for clause in clauses:
            self.originals.append(
                LiveClause(clause, None if clause.parent is None else self.originals[clause.parent])
            )
        self.parts = list(self.originals)

    def clauses(self) -> list[Clause]:
        positions: dict[LiveClause | None, int] = {part: index for index, part in enumerate(self.parts)}
        return [part.clause._replace(parent=positions.get(part.parent)) for part in self.parts]

    def restate(self, clauses: Sequence[Clause], whole: Source) -> None:
        self._strike(self.parts, whole)
        self.parts = Consolidation(clauses).parts
        for position, part in enumerate(self.parts):
            part.source = whole._replace(
                position=position, passage=f"{part.clause.heading} {part.clause.text}".strip()
            )

    def targets(self, change: Instruction) -> tuple[list[LiveClause], bool]:
        """The narrowest clauses that it names, and whether each was found to its last label.

        A change that is not understood may reach any of those that it names.
        """
        if change.definition:
            defines = re.compile(rf"(?i)\W*{re.escape(change.definition)}(?:\W* (?:means|shall|has|is)\b|\.)")
            lines = (
                (part, ". ".join(filter(None, [part.clause.heading, part.clause.text])))
                for part in self.parts
            )
            found = [part for part, line in lines if defines.match(line)]
            if found:
                return found[:1], True
        named = [self._section(labels) for labels in change.sections]
        parts = list(dict.fromkeys(part for part, _ in named if part))
        if change.action != "other":
            parts = [part for part in parts if not any(one is not part and one.is_in(part) for one in parts)]
        return parts, all(is_exact for _, is_exact in named) and not change.definition

    def make(self, change: Instruction, source: Source) -> bool:
        """Says whether the change could be made. If not, the clauses that it names become unsure."""
        targets, is_exact = self.targets(change)
        scope = [part for part in self.parts if any(map(part.is_in, targets))]
        if change.action == "add":
            self._insert(change.wording, targets[0] if len(targets) == 1 else None, source)
        elif change.action == "delete" and targets and is_exact:
            self._strike(scope, source._replace(deletes=True))
        elif change.action == "replace" and is_exact and (shares := _shared_out(change.wording, targets)):
            for target, wording in shares:
                self._replace(target, [part for part in scope if part.is_in(target)], wording, source)
        elif not (
            (change.action == "substitute" and _substitute(scope or self.parts, change, source))
            or (change.action == "reword" and is_exact and _reword(scope, change, source))
        ):
            for part in scope:
                part.source, part.unsure = source, True
            return False
        return True

    def _section(self, labels: tuple[str, ...]) -> tuple[LiveClause | None, bool]:
        """Schedules and recitals use numbers again, so the outermost with a heading comes first."""
        found = None
        for depth, label in enumerate(labels):
            numbered = [
                part
                for part in self.parts
                if labels_of(part.clause.number) in ((label,), labels[: depth + 1])
                and not worded("attachment").match(part.clause.number)
                and (not found or (part is not found and part.is_in(found)))
            ]
            if not numbered:
                return found, False
            found = min(numbered, key=lambda part: (part.clause.depth, not part.clause.heading))
        return found, found is not None

    def _strike(self, struck: Sequence[LiveClause], source: Source) -> None:
        for part in struck:
            part.source = source
        gone = set(struck)
        self.parts = [part for part in self.parts if part not in gone]

    def _replace(
        self, target: LiveClause, scope: Sequence[LiveClause], wording: Sequence[NewWording], source: Source
    ) -> None:
        """The clause keeps its number, and its heading unless it is given another."""
        self._strike([part for part in scope if part is not target], source)
        first, *rest = wording
        if first.number and labels_of(first.number)[-1:] != labels_of(target.clause.number)[-1:]:
            first, rest = NewWording(first.position, "", "", ""), wording
        heading = first.heading or target.clause.heading
        text = worded("own_number").sub("", first.text)
        text = text.removeprefix(f"{heading}. ") if heading else text
        target.clause = target.clause._replace(heading=heading, text=text)
        target.source, target.unsure = source._replace(position=first.position), False
        self._insert(rest, target, source)

    def _insert(self, wording: Sequence[NewWording], parent: LiveClause | None, source: Source) -> None:
        """At the end of the clause, or else of the agreement's body."""
        within = (
            index
            for index, part in enumerate(self.parts)
            if (part.is_in(parent) if parent else part.clause.role == "body")
        )
        at, depth = max(within, default=len(self.parts) - 1) + 1, parent.clause.depth + 1 if parent else 0
        added = []
        for each in wording:
            own = worded("own_number").match(each.text)
            number, text = each.number, each.text
            if own and not number:
                number, text = own[0].strip(), text[own.end() :]
            clause = Clause("body", number, each.heading, text, None, depth, 0, 0, None)
            added.append(LiveClause(clause, parent, source._replace(position=each.position)))
        self.parts[at:at] = added


def _shared_out(
    wording: Sequence[NewWording], targets: Sequence[LiveClause]
) -> list[tuple[LiveClause, Sequence[NewWording]]]:
    """Each target's new paragraphs. Several targets must each be known by their number, in order."""
    if len(targets) < 2:
        return [(target, wording) for target in targets]
    own = (each.number or "".join(worded("own_number").findall(each.text)) for each in wording)
    numbers, wanted = list(map(labels_of, own)), [labels_of(target.clause.number) for target in targets]
    starts = [numbers.index(labels) for labels in wanted if labels in numbers]
    if len(starts) < len(targets) or starts[0] or starts != sorted({*starts}):
        return []
    ends = [*starts[1:], None]
    return [(target, wording[start:end]) for target, start, end in zip(targets, starts, ends, strict=True)]


def _reword(scope: Sequence[LiveClause], change: Instruction, source: Source) -> bool:
    """Sentences are easily miscounted, so the one that is named must also be the most like the new one."""
    named = worded("one_sentence").search(change.lead)
    if not named or len(scope) != 1 or len(change.wording) != 1:
        return False
    part, new = scope[0], change.wording[0].text
    sentences = sentences_of(part.clause.text)
    at = ORDINALS.get(named[1].lower(), len(sentences)) - 1
    likeness = [fuzz.ratio(sentence, new) for sentence in sentences]
    if at >= len(sentences) or likeness[at] < max(_SAME_SENTENCE, *likeness):
        return False
    sentences[at] = new
    part.clause = part.clause._replace(text=" ".join(sentences))
    part.source = part.source if part.unsure else source
    return True


def _substitute(scope: Sequence[LiveClause], change: Instruction, source: Source) -> bool:
    """The old words must be there once, unless the instruction speaks of each time."""
    patterns = [re.compile(rf"(?i)(?<![\w-]){re.escape(old)}(?!\w|[,.]\d)") for old, _ in change.swaps]
    counts = [sum(len(pattern.findall(part.clause.text)) for part in scope) for pattern in patterns]
    if min(counts) == 0 or (max(counts) > 1 and not worded("every_time").search(change.lead)):
        return False
    for pattern, (_, new) in zip(patterns, change.swaps, strict=True):
        for part in (part for part in scope if pattern.search(part.clause.text)):
            part.clause = part.clause._replace(text=new.join(pattern.split(part.clause.text)))
            part.source = part.source if part.unsure else source
    return True
