"""Matching people's decisions with the results at hand, and recording what became of each."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ...core.edits import EDIT, KINDS, Edit
from ...storage import Store, Workspace
from ...storage.edits import StoredEdit
from . import queries
from .queries import EditOutcome

if TYPE_CHECKING:
    from .anchors.subjects import Sighting, Subjects

Kind = TypeVar("Kind", bound=Edit)

_NAMED_IN_FORMAT_1 = re.compile(
    r"Set the .+? of (.+?) to (?:“|none)|.+ descriptor of (.+)\.$|Moved (.+?) to “"
)


class Decisions:
    """One dataset's edits in force, for one run. Light to import, as most datasets have none."""

    def __init__(self, workspace: Workspace, store: Store) -> None:
        self._store = store
        self._matched: set[str] = set()
        self._last_seen: dict[int, dict[str, Any]] = {}
        self.in_force = workspace.edits.in_force(store.dataset)
        if unanchored := [stored for stored in self.in_force if stored.anchors is None]:
            subjects = self._subjects()
            for stored in unanchored:
                workspace.edits.anchor(stored, _anchors_from_ids(subjects, stored))
            self.in_force = workspace.edits.in_force(store.dataset)

    def of_stage(self, stage: str) -> list[StoredEdit]:
        return [stored for stored in self.in_force if KINDS[stored.kind].stage == stage]

    def sight_new(self) -> None:
        """Finds the clusters of new edits before the run, in case that it replaces all their members."""
        known = {key for key, kind in queries.shown_edits(self._store).items() if kind}
        on_clusters = {"cluster_id", "template_id"}
        new = [
            each
            for each in self.in_force
            if each.edit_id not in known and on_clusters & {*(each.anchors or ())}
        ]
        if new:
            subjects = self._subjects()
            for stored in new:
                if (outcome := _outcome(subjects, stored, {})).status == "applied":
                    anchors = stored.anchors or {}
                    self._last_seen[stored.edit_id] = {
                        key: (id_, anchors[key]) for key, id_ in outcome.found.items()
                    }

    def match(self, *kinds: type[Kind]) -> list[Kind]:
        """The edits of these kinds whose subjects are surely in the store as it is now, oldest first."""
        return list(self.match_numbered(*kinds).values())

    def match_numbered(self, *kinds: type[Kind]) -> dict[int, Kind]:
        names = {name for name, kind in KINDS.items() if kind in kinds}
        self._matched |= names
        own = [stored for stored in self.in_force if stored.kind in names]
        if not own and not queries.shown_edits(self._store):
            return {}
        in_force, subjects = {stored.edit_id for stored in self.in_force}, self._subjects()
        before = queries.outcomes(self._store)
        outcomes = {
            key: row for key, row in before.items() if key in in_force or row.kind not in {*names, None}
        }
        for stored in own:
            seen = before[stored.edit_id].seen if stored.edit_id in before else {}
            outcomes[stored.edit_id] = _outcome(
                subjects, stored, seen or self._last_seen.get(stored.edit_id, {})
            )
        queries.save_outcomes(self._store, outcomes.values())
        applied = [stored for stored in own if outcomes[stored.edit_id].status == "applied"]
        return {
            each.edit_id: cast(Kind, EDIT.validate_python(each.fields | outcomes[each.edit_id].found))
            for each in applied
        }

    def set_aside(self, edit_id: int, reason: str) -> None:
        """For an edit that was matched, and that its step cannot apply as things are."""
        outcomes = queries.outcomes(self._store)
        found = {name: id_ for name, id_ in outcomes[edit_id].found.items() if name != "orders"}
        outcomes[edit_id] = outcomes[edit_id]._replace(status="lapsed", reason=reason, found=found)
        queries.save_outcomes(self._store, outcomes.values())

    def match_others(self, stage: str) -> None:
        """For the edits that a stage had no use for, such as one of a template once the source is a table."""
        if kinds := [
            kind for name, kind in KINDS.items() if kind.stage == stage and name not in self._matched
        ]:
            self.match(*kinds)

    def put_in_words(self, *, follow: bool) -> None:
        """Names each subject as it is called now. With `follow`, also renews what it is known by."""
        if not self.in_force:
            return
        from .wording import in_words

        outcomes = queries.outcomes(self._store)
        own = [
            (stored, outcomes[stored.edit_id].found) for stored in self.in_force if stored.edit_id in outcomes
        ]
        subjects = self._subjects() if follow and self._matched else None
        for (stored, _), (subject, sentence) in zip(own, in_words(self._store, own), strict=True):
            outcome = outcomes[stored.edit_id]._replace(subject=subject, sentence=sentence)
            if subjects and outcome.status == "applied" and stored.kind in self._matched:
                outcome = outcome._replace(seen=_seen_now(subjects, stored, outcome))
            outcomes[stored.edit_id] = outcome
        queries.save_outcomes(self._store, outcomes.values())

    def _subjects(self) -> "Subjects":
        from .anchors.subjects import Subjects

        return Subjects(self._store)


def anchors_of(subjects: "Subjects", fields: Mapping[str, Any]) -> dict[str, dict[str, Any] | None]:
    return {name: anchor and anchor.model_dump() for name, anchor in subjects.anchors(fields).items()}


def _anchors_from_ids(subjects: "Subjects", stored: StoredEdit) -> dict[str, dict[str, Any] | None]:
    """Format 1 kept no more of an item that is gone than its name, in the edit's sentence."""
    anchors = anchors_of(subjects, stored.fields)
    if anchors.get("item_id", True) is None and (named := _NAMED_IN_FORMAT_1.match(stored.sentence)):
        anchors["item_id"] = {"type": "document", "name": named[named.lastindex or 0]}
    return anchors


def _outcome(subjects: "Subjects", stored: StoredEdit, seen: Mapping[str, Any]) -> EditOutcome:
    """An edit stands as its least certain subject does."""
    from .anchors.subjects import ANCHOR

    ids, status, reason = {}, "applied", None
    for name, anchor in (stored.anchors or {}).items():
        if name == "clause_key" and status == "lapsed":
            continue
        found = subjects.find(
            ANCHOR.validate_python(anchor) if anchor else None, _sighting(seen.get(name)), stored.fields | ids
        )
        if found.id is not None:
            ids[name] = found.id
        if found.status != "applied" and status != "lapsed":
            status, reason = found.status, found.reason
    return EditOutcome(
        stored.edit_id, stored.kind, status, reason, None, None, stored.made_at, ids, dict(seen)
    )


def _sighting(saved: Any) -> "Sighting | None":
    from .anchors.subjects import ANCHOR, Sighting

    return saved and Sighting(saved[0], ANCHOR.validate_python(saved[1]))


def _seen_now(subjects: "Subjects", stored: StoredEdit, outcome: EditOutcome) -> dict[str, Any]:
    seen = {}
    for name, id_ in outcome.found.items():
        last = _sighting(outcome.seen.get(name) or (id_, (stored.anchors or {})[name]))
        if anchor := subjects.anchor(name, stored.fields | outcome.found, last and last.anchor):
            seen[name] = id_, anchor.model_dump()
    return seen
