"""The facilitator: takes each question to the specialists, and keeps what is learned."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...core.phrases import listed, plural
from ...storage import Store, Workspace
from ...storage.kept_results import KeptResults
from ..search.reference import erase_stale_library, reference_files
from .answers import Answer
from .grammar.language import Question, parse
from .grammar.vocabulary import Vocabulary
from .panel import Panel
from .passages import best_passages
from .queries.conditions import NAME, PARTY, Condition
from .queries.lessons import EVERY_DATASET, Choice, Feedback, Lessons, Pairing
from .readings import SPECIALIST, Interpreter
from .reference.knowledge import knowledge_specialists
from .reference.library import Library
from .router import Router
from .specialist import Enquiry, Setting, Specialist, plug_ins
from .specialists import for_results


class _Prepared(NamedTuple):
    """A dataset's panel, and the results and library that it was made for."""

    stamp: tuple[object, ...]
    library: Library | None
    vocabulary: Vocabulary | None
    panel: Panel


class _Sitting(NamedTuple):
    """All that one question needs. `lack` says why there are no results to ask about, if there are none."""

    dataset: str
    store: Store | None
    prepared: _Prepared
    lack: InputError | None
    workspace: Workspace
    router: Router


class Facilitator:
    """Keep one for a workspace. It may be shared between threads, and never holds up a run.

    New results, changed reference files and what other processes learned are picked up at the next question.
    """

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._lessons = Lessons(workspace.decisions_path)
        self._prepared: dict[str, _Prepared] = {}
        self._library: Library | None = None
        self._results = KeptResults(workspace)

    def ask(self, question: str, dataset: str | None = None, specialist: str | None = None) -> Answer:
        """The best answer, or with `specialist` that one's. Asking stores nothing."""
        parsed = parse(question)
        with self._sitting(dataset) as sitting:
            if pairing := self._lessons.pairing(sitting.dataset, parsed.wording):
                answer = _answer(sitting, parse(pairing.second), specialist)
                note = f"Answered as “{pairing.second}”, which was confirmed to mean the same."
                answer = replace(answer, pairing=pairing, notes=(note, *answer.notes))
            else:
                answer = _answer(sitting, parsed, specialist)
            wording = parse(pairing.second).wording if pairing else parsed.wording
            given = [each for each in self._lessons.feedback(sitting.dataset) if each.wording == wording]
        if barred := [each.specialist for each in given if not each.helpful and not specialist]:
            note = (
                f"Someone marked the answer of {listed(barred)} to this question as wrong, so it is left out."
            )
            answer = replace(answer, notes=(*answer.notes, note), barred=tuple(barred))
        if sitting.lack and self.workspace.datasets():
            if answer.specialist is None:
                raise sitting.lack
            answer = replace(answer, notes=(*answer.notes, f"No dataset was consulted. {sitting.lack}"))
        return replace(answer, question=parsed.text)

    def feedback(self, question: str, specialist: str, helpful: bool, dataset: str | None = None) -> None:
        """Teaches the router that this specialist is, or is not, the one for this question."""
        wording = parse(question).wording
        with self._sitting(dataset) as sitting:
            sitting.prepared.panel.named(specialist)
            if pairing := self._lessons.pairing(sitting.dataset, wording):
                wording = parse(pairing.second).wording
            self._lessons.add_feedback(_scope(sitting, specialist), Feedback(wording, specialist, helpful))

    def choose(self, question: str, reading: int | str, dataset: str | None = None) -> Answer:
        """Answers by a reading that `ask` offers, given by its number or its words, and learns from that."""
        answer = self.ask(question, dataset)
        offered = {
            key: one for place, one in enumerate(answer.readings, 1) for key in (place, one.understood)
        }
        if reading not in offered:
            raise InputError(f"That question has {plural(len(answer.readings), 'reading')} to choose from.")
        with self._sitting(dataset) as sitting:
            wording = parse(answer.pairing.second if answer.pairing else question).wording
            self._lessons.add_choices(sitting.dataset, wording, offered[reading].choices)
        return self.ask(question, dataset)

    def choices_made(self, dataset: str | None = None) -> dict[str, str]:
        """For each question whose reading someone chose, how its doubtful points were taken."""
        with self._sitting(dataset) as sitting:
            made: dict[str, list[str]] = {}
            for wording, choice in self._lessons.choices(sitting.dataset):
                made.setdefault(wording, []).append(choice.option)
        return {wording: "; ".join(options[:-1] or options) for wording, options in made.items()}

    def feedback_given(self, dataset: str | None = None) -> list[Feedback]:
        with self._sitting(dataset) as sitting:
            return self._lessons.feedback(sitting.dataset)

    def undo_feedback(self, question: str, dataset: str | None = None) -> None:
        wording = parse(question).wording
        with self._sitting(dataset) as sitting:
            pairing = self._lessons.pairing(sitting.dataset, wording)
            wordings = [wording, *([parse(pairing.second).wording] if pairing else [])]
            if not sum(self._lessons.drop_feedback(sitting.dataset, each) for each in wordings):
                raise InputError("That question has no feedback.")

    def reword(self, first: str, second: str, dataset: str | None = None) -> Pairing:
        """From now on, answers `second` whenever `first` is asked. `second` must be understood in full."""
        asked, meant = parse(first), parse(second)
        with self._sitting(dataset) as sitting:
            if earlier := self._lessons.pairing(sitting.dataset, meant.wording):
                meant = parse(earlier.second)
            if asked.wording == meant.wording:
                raise InputError("The two questions are the same. Give a rewording that is answered rightly.")
            answer = _answer(sitting, meant, None)
            if not (answer.specialist or answer.understood) or answer.unread:
                raise sitting.lack or InputError(
                    f"“{meant.text}” is not understood either. Try another rewording."
                )
            scope = _scope(sitting, answer.specialist) if answer.specialist else sitting.dataset
            return self._lessons.pair(scope, asked.wording, asked.text, meant.text)

    def pairings(self) -> list[Pairing]:
        return self._lessons.pairings()

    def reject(self, pairing_id: int) -> None:
        self._lessons.reject(pairing_id)

    def specialists(self, dataset: str | None = None) -> list[Specialist]:
        with self._sitting(dataset) as sitting:
            return list(sitting.prepared.panel.specialists.values())

    def set_reference(self, folder: Path | None) -> Library | None:
        """Reads the folder and makes it the workspace's reference; None takes the reference away."""
        library = None
        if folder is not None:
            folder = folder.expanduser().resolve()
            library = Library(self.workspace, folder, reference_files(self.workspace, folder))
            if not library.passages:
                raise InputError(f"{folder} holds no document that can be read. Give a folder of documents.")
        portable = folder and self.workspace.portable(folder)
        self.workspace.settings_file.set_shared("ask", "reference", portable)
        erase_stale_library(self.workspace)
        self._library = library
        return library

    def close(self) -> None:
        """Lets go of the results. A later question opens them again."""
        self._results.close()

    @contextmanager
    def _sitting(self, dataset: str | None) -> Iterator[_Sitting]:
        with self._results.turn():
            store, lack, stamp = None, None, ()
            try:
                name = self.workspace.choose_dataset(dataset)
                store, stamp = self._results.of(name), self._results.stamp
            except InputError as error:
                if dataset is not None:
                    raise
                name, lack = EVERY_DATASET, error
            prepared = self._prepare(name, store, stamp)
            if lack and not prepared.panel.specialists:
                raise lack
            prepared.panel.teach(feedback := self._lessons.feedback(name))
            helped = [(one.wording, Choice(SPECIALIST, one.specialist)) for one in feedback if one.helpful]
            router = _router((*self._lessons.choices(name), *helped))
            yield _Sitting(name, store, prepared, lack, self.workspace, router)

    def _prepare(self, name: str, store: Store | None, stamp: tuple[object, ...]) -> _Prepared:
        library, fault = self._current_library(needed=store is None)
        kept = self._prepared.get(name)
        if kept and (kept.stamp, kept.library) == (stamp, library) and not fault:
            return kept
        vocabulary = kept.vocabulary if kept and kept.stamp == stamp else store and Vocabulary(store)
        plugged, faults = plug_ins(Setting(self.workspace, name or None, vocabulary))
        specialists = [*(for_results(vocabulary) if vocabulary else ()), *plugged]
        specialists += knowledge_specialists(library) if library else []
        self._prepared[name] = _Prepared(stamp, library, vocabulary, Panel(specialists, [*faults, *fault]))
        return self._prepared[name]

    def _current_library(self, needed: bool) -> tuple[Library | None, list[str]]:
        """The library as the folder is now. A missing folder stops no question about the results."""
        reference = self.workspace.settings_file.ask().reference
        if reference is None:
            return None, []
        folder = self.workspace.resolve(reference)
        try:
            files = reference_files(self.workspace, folder)
        except InputError as error:
            if needed:
                raise
            return None, [str(error)]
        if not self._library or (self._library.folder, self._library.files) != (folder, files):
            self._library = Library(self.workspace, folder, files)
        return self._library, []


def _answer(sitting: _Sitting, question: Question, specialist: str | None) -> Answer:
    store, vocabulary = sitting.store, sitting.prepared.vocabulary
    interpreter = Interpreter(question, vocabulary, store, sitting.router) if store and vocabulary else None
    enquiry = Enquiry(question, interpreter.plainly if interpreter else lambda: None)
    answer = sitting.prepared.panel.answer(enquiry, interpreter, specialist)
    is_cited = answer.specialist or (answer.understood and answer.passages)
    if is_cited or not (interpreter and store and vocabulary and vocabulary.contracts):
        return answer
    pieces = interpreter.plainly().pieces
    named: list[Condition] = [one.condition for one in pieces if one.condition and one.tests(NAME, PARTY)]
    if leads := (*answer.found, *answer.undecided):
        named = [Condition(NAME, "is", answer.undecided or leads)]
    asked = " ".join(one.text for one in pieces if not (one.tests(NAME, PARTY) or one.cues))
    nearest = best_passages(sitting.workspace, store, asked, [[one] for one in named])
    return replace(answer, passages=(*nearest, *answer.passages))


_router = lru_cache(maxsize=8)(Router)


def _scope(sitting: _Sitting, specialist: str) -> str:
    """What is learned about the reference folder holds for every dataset."""
    return EVERY_DATASET if sitting.prepared.panel.named(specialist).shared else sitting.dataset
