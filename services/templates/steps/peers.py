"""The template of a cluster whose documents share no wording, and their deviations from their peers."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

import polars as pl

from ....core.edits import EditTemplateClause
from ....core.settings.templates import TemplatesSettings
from ....core.templates import BuiltTemplate, Slot, Template, TemplateClause, lasting_id
from ....engines.templates.clause_keys import moved
from ....engines.templates.peers import PeerClauseType, PeerKeyTerm, PeerProfile, Peers, amends
from ....engines.templates.slot_names import rename_slots
from ....engines.templates.typical import most_typical, with_party_slots
from ....ontology.meaning import load_meaning
from ....storage import Store
from ...intake.queries.documents import other_languages
from ..queries import inputs

_SAMPLED_DOCUMENTS = 40
_SAMPLED_WORDINGS = 120
_DOCUMENTS_A_SCAN = 500
_MARK = re.compile(r"\[([^\[\]]{2,60})\]")


def load_peers(store: Store, members: pl.DataFrame, settings: TemplatesSettings) -> Peers:
    """Clause types and key terms are found only in English, so no other document is a peer or is judged."""
    members = members.filter(~pl.col("item_id").is_in([*other_languages(store)]))
    item_ids = members["item_id"].to_list()
    types, terms = inputs.first_of_types(store, item_ids), inputs.key_terms(store, item_ids)
    amended = inputs.amended_terms(store)
    provisions = inputs.provisions_of(store, item_ids, load_meaning().burdens)
    profiles = [
        PeerProfile(
            item_id,
            types[item_id],
            length,
            [PeerKeyTerm(*term) for term in terms[item_id] if (item_id, term[0]) not in amended],
            provisions[item_id],
        )
        for item_id, length in members.select("item_id", "clauses").iter_rows()
    ]
    profiles = [profile for profile in profiles if not amends(profile)] or profiles
    known = {row[0]: PeerClauseType(*row[1:]) for row in inputs.clause_types(store)}
    return Peers(profiles, known, load_meaning(), (settings.rare_share, settings.key_share))


def cluster_template(
    store: Store, cluster_id: int, peers: Peers, judged: Collection[int], edits: Sequence[EditTemplateClause]
) -> BuiltTemplate:
    """`judged` are the documents that no form or standard accounts for."""
    clauses = peers.usual_types()
    _choose_wordings(store, clauses, peers)
    clauses = moved([_edited(clause, edits) for clause in clauses if clause.text], edits)
    rename_slots(clauses, edits)
    waived = frozenset(clause.clause_type or "" for clause in clauses if clause.role == "dropped")
    profiles = [profile for profile in peers.profiles if profile.item_id in judged]
    lacking = {p.item_id: kinds for p in profiles if (kinds := peers.lacking(p) - waived)}
    absent: dict[int, set[str]] = {}
    for start in range(0, len(lacking), _DOCUMENTS_A_SCAN):
        batch = [*lacking][start : start + _DOCUMENTS_A_SCAN]
        absent |= peers.untraced(
            {item_id: lacking[item_id] for item_id in batch}, inputs.whole_texts(store, batch)
        )
    deviations = [
        d for profile in profiles for d in peers.deviations(profile, absent.get(profile.item_id, ()))
    ]
    unquoted = {
        (d.item_id, d.position or 0, d.deviation_id): d
        for d in deviations
        if d.kind != "missing" and not d.text
    }
    texts = inputs.texts_at(store, [place[:2] for place in unquoted])
    for place, deviation in unquoted.items():
        deviation.text = None if deviation.position is None else texts.get(place[:2])
    return BuiltTemplate(Template(cluster_id, "", "cluster", len(peers.profiles), clauses), deviations)


def _choose_wordings(store: Store, clauses: Sequence[TemplateClause], peers: Peers) -> None:
    sample = {
        p.item_id: p for p in sorted(peers.profiles, key=lambda p: lasting_id(p.item_id))[:_SAMPLED_DOCUMENTS]
    }
    candidates = defaultdict(list)
    for item_id, kind, text in inputs.typed_wordings(store, list(sample)):
        candidates[kind].append((text, item_id))
    ordinary = {
        word for found in candidates.values() for text, _ in found for word in text.split() if word.islower()
    }
    for clause in clauses:
        found = candidates[clause.clause_type]
        found = [each for each in found if each[0][0].isupper() and each[0].endswith(".")] or found
        if found := found[:: len(found) // _SAMPLED_WORDINGS + 1]:
            text, item_id = most_typical(found)
            parties = [term.value for term in sample[item_id].terms if term.term == "party"]
            _reword(clause, *with_party_slots(text, parties, ordinary), "party")


def _edited(clause: TemplateClause, edits: Sequence[EditTemplateClause]) -> TemplateClause:
    for edit in edits:
        if edit.clause_key == clause.clause_key:
            if edit.text is not None:
                text = " ".join(edit.text.split())
                _reword(clause, text, _MARK.findall(text), "text")
                clause.prescribed = True
            clause.role = "dropped" if edit.drop else clause.role
    return clause


def _reword(clause: TemplateClause, text: str, names: Collection[str], kind: str) -> None:
    clause.text = text
    clause.slots = [
        Slot(mark[1], kind, *mark.span()) for mark in _MARK.finditer(clause.wording) if mark[1] in names
    ]
