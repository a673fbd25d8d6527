"""Builds a form's template from its copies, and finds each copy's deviations."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz.distance import Indel

from ...core.edits import EditTemplateClause
from ...core.meaning import Meaning
from ...core.parallel import collector_paused
from ...core.templates import (
    BuiltTemplate,
    Deviation,
    DraftChange,
    Template,
    TemplateClause,
    TemplateRole,
    lasting_id,
)
from .blanks import Blanker
from .clause_keys import give_keys, moved
from .comparer import TemplateComparer
from .copies import Copy
from .deviations import DeviationFinder
from .exemplar import exemplar, in_order_of
from .fragments import says_nothing
from .furniture import without_furniture
from .matching import Match, Matcher
from .outline import outline
from .pairs import Baseline, nearest_earlier, pair_deviations, predecessors, sets_standard
from .patterns import PatternField
from .slot_names import name_slots, rename_slots
from .slots import find_slots, placeholders
from .stakes import Stakes, discount
from .variation import record_variation
from .word_encoding import VALUE_SHAPES, EncodedText, WordEncoder

# A template's outline, slots and slot names show in a few copies, so each is read from a sample of this size.
_FOR_OUTLINE = 12
_FOR_SLOTS = 40
_FOR_NAMES = 10
_FOR_WORDING = 9


@dataclass
class FormCopies:
    """standard: the wording that the user prescribes for it.
    earlier: each clause key with its last wording. links: for a later version, the copy that it follows.
    declared: the later versions that say so themselves, or that a person has linked.
    """

    template_id: int
    name: str
    copies: Sequence[Copy]
    standard: Copy | None = None
    edits: Sequence[EditTemplateClause] = ()
    earlier: Mapping[int, str] = field(default_factory=dict)
    rare_share: float = 0.1
    key_share: float = 0.8
    links: Mapping[int, Copy] = field(default_factory=dict)
    declared: Collection[int] = ()

    @property
    def is_pair(self) -> bool:
        return len(self.copies) == 2 and not self.standard


@dataclass
class _ClauseDraft:
    """A template clause in the making. sampled: its wording in the sampled copies, by their index."""

    entry: int
    usual: EncodedText
    clause: TemplateClause
    sampled: dict[int, EncodedText]
    slots: list[PatternField] = field(default_factory=list)


@collector_paused()
def build_templates(batch: tuple[Sequence[FormCopies], Stakes]) -> list[BuiltTemplate]:
    forms, stakes = batch
    built = [build_template(form, stakes.meaning) for form in forms]
    stakes.weigh(deviation for each in built for deviation in each.deviations)
    return built


def build_template(form: FormCopies, meaning: Meaning) -> BuiltTemplate:
    """A later version is compared with its predecessor, and has no vote on the standard. So are all copies
    with one another where they are too few to set a standard, unless a person has set it.
    """
    encoder = WordEncoder(meaning)
    baselines: dict[int, Baseline] = (
        {} if form.standard else predecessors(form.copies, form.links, form.declared, meaning)
    )
    firsts = [copy for copy in form.copies if copy.item_id not in baselines]
    if is_standard := bool(form.standard) or sets_standard(firsts, meaning):
        template, found = _with_deviations(replace(form, copies=firsts), encoder, judged=True)
    else:
        is_standard = any(edit.text for edit in form.edits)
        template, found = _with_deviations(form, encoder, judged=is_standard)
        found = [each for each in found if each.item_id not in baselines]
        baselines |= {} if is_standard else nearest_earlier(firsts, encoder)
    against: dict[int, int | None] = {} if is_standard else dict.fromkeys(copy.item_id for copy in firsts)
    for copy in form.copies:
        if baseline := baselines.get(copy.item_id):
            found += pair_deviations(baseline, copy, encoder)
            against[copy.item_id] = baseline.copy.item_id
    encoder.forget_passages()
    return BuiltTemplate(template, found, against)


def _with_deviations(
    form: FormCopies, encoder: WordEncoder, judged: bool
) -> tuple[Template, list[Deviation]]:
    as_read = sorted(form.copies, key=lambda copy: lasting_id(copy.item_id))
    copies = [without_furniture(copy, encoder.meaning.marks) for copy in as_read]
    form = replace(form, standard=form.standard and without_furniture(form.standard, encoder.meaning.marks))
    documents = [encoder.passages(copy.wordings) for copy in copies]
    seeds = encoder.passages(form.standard.wordings) if form.standard else outline(documents[:_FOR_OUTLINE])
    matcher = Matcher(passage for passage in seeds if passage.code)
    matches = [matcher.match(document) for document in documents]
    wordings: dict[int, list[EncodedText]] = defaultdict(list)
    for match in matches:
        for entry, passage in match.passages.items():
            wordings[entry].append(passage)

    template = _empty_template(form)
    drafts = _drafts(form, template, matcher, matches, wordings, copies)
    drafts = drafts if form.standard or not matches else _as_in_exemplar(drafts, matches[:_FOR_SLOTS])
    drafts = [d for d in drafts if _has_place(d)]
    give_keys([(draft.clause, draft.usual, draft.slots) for draft in drafts], form.earlier)
    drafts = _edited(drafts, form.edits, encoder)
    blanker = Blanker(copies[:_FOR_SLOTS], as_read[:_FOR_SLOTS], encoder, judged)
    for draft in drafts:
        if draft.clause.role != "anomalous" and not draft.clause.prescribed:
            draft.slots = blanker.blanked(draft.clause, draft.usual, draft.slots)
    named = [(d.clause, d.usual, d.slots, dict(list(d.sampled.items())[:_FOR_NAMES])) for d in drafts]
    for draft, marked in zip(drafts, name_slots(named, copies), strict=True):
        draft.clause.heading, draft.clause.text, draft.clause.slots = marked
    template.clauses = [draft.clause for draft in drafts]
    template.changes = [
        DraftChange(edit.clause_key, edit.position is not None, edit.slot, edit.slot_name)
        for edit in form.edits
    ]
    rename_slots(template.clauses, template.changes)

    comparer = TemplateComparer(template, [draft.entry for draft in drafts], encoder)
    for entry in comparer.expected:
        record_variation(comparer, entry, Counter(wordings[entry]))
    found = []
    for copy, match in zip(copies, matches, strict=True) if judged else ():
        own = [
            deviation for _, deviation in DeviationFinder(comparer, copy, match, is_counted=True).deviations()
        ]
        discount(own, is_version=False)
        found += own
    return template, found


def _empty_template(form: FormCopies) -> Template:
    count = len(form.copies)
    rare = max(1, math.ceil(form.rare_share * count - 1e-9))
    unusual = max(1, round((1 - form.key_share) * count))
    if form.is_pair:
        rare = unusual = 0
    places = sorted({law for copy in form.copies for law in copy.values("governing_law")})
    source = "standard" if form.standard else "form"
    return Template(form.template_id, form.name, source, count, [], rare=rare, unusual=unusual, places=places)


def _drafts(
    form: FormCopies,
    template: Template,
    matcher: Matcher,
    matches: Sequence[Match],
    wordings: Mapping[int, list[EncodedText]],
    copies: Sequence[Copy],
) -> list[_ClauseDraft]:
    """A draft for each entry that a copy or the standard has, in the usual order."""
    clause_index = matcher.clause_index
    sampled: dict[int, dict[int, EncodedText]] = defaultdict(dict)
    layouts: dict[int, Counter[tuple[str, int, str]]] = defaultdict(Counter)
    for index, (copy, match) in enumerate(zip(copies, matches, strict=True)):
        for entry in match.passages.keys() - (() if index < _FOR_SLOTS else sampled.keys()):
            sampled[entry][index], position = match.passages[entry], match.positions[entry][0]
            if index < _FOR_OUTLINE or entry not in layouts:
                layouts[entry][copy.layout(position)] += 1
    given = (
        _given_layouts(form.standard, clause_index.entries[0].encoder)
        if form.standard and clause_index.entries
        else []
    )
    drafts = []
    for entry in sorted({*wordings, *range(len(given))}, key=clause_index.ranks.__getitem__):
        count, prescribed = len(wordings.get(entry, ())), entry < len(given)
        role = "key" if prescribed else _role(count, template)
        layout = given[entry] if prescribed else layouts[entry].most_common(1)[0][0]
        usual = clause_index.entries[entry] if prescribed else usual_wording(Counter(wordings[entry]))
        share = count / max(1, template.documents)
        clause = TemplateClause(0, role, "", "", count, share, *layout, prescribed=prescribed)
        draft = _ClauseDraft(entry, usual, clause, sampled[entry])
        if role != "anomalous":
            rare = max(1.0, template.rare * len(draft.sampled) / max(1, template.documents))
            draft.slots = find_slots(usual, Counter(draft.sampled.values()), rare, figures=not prescribed)
        drafts.append(draft)
    return drafts


def _as_in_exemplar(drafts: list[_ClauseDraft], matches: Sequence[Match]) -> list[_ClauseDraft]:
    by_entry, own = {draft.entry: draft for draft in drafts}, exemplar(matches)
    return [by_entry[entry] for entry in in_order_of(own, list(by_entry))]


def _has_place(draft: _ClauseDraft) -> bool:
    """A few copies' header or line of names is no clause of the form."""
    clause = draft.clause
    return clause.role != "anomalous" or not says_nothing(clause.part, draft.usual)


def _given_layouts(standard: Copy, encoder: WordEncoder) -> list[tuple[str, int, str]]:
    passages = encoder.passages(standard.wordings)
    return [standard.layout(position) for position, passage in enumerate(passages) if passage.code]


def _role(copies: int, template: Template) -> TemplateRole:
    is_common = template.documents - copies <= template.unusual and 2 * copies > template.documents
    if is_common and template.source != "standard":
        return "key"
    return "optional" if copies > template.rare else "anomalous"


def usual_wording(counts: Counter[EncodedText]) -> EncodedText:
    """The wording that is nearest to all others, once their names and figures are set aside."""
    common = counts.most_common(_FOR_WORDING)
    if 2 * common[0][1] > counts.total() or len(common) < 3:
        return common[0][0]
    holders = Counter(word for passage, _ in common for word in set(passage.code))
    own = {word for word, count in holders.items() if 2 * count <= len(common)}
    bare = [
        passage.code.translate(
            {
                ord(w): None
                for w in own.intersection(passage.code)
                if passage.shape[passage.code.index(w)] in VALUE_SHAPES
            }
        )
        for passage, _ in common
    ]
    weights = [count for _, count in common]

    def distances(index: int) -> tuple[int, int]:
        whole = sum(Indel.distance(common[index][0].code, other.code) * count for other, count in common)
        return sum(
            Indel.distance(bare[index], b) * count for b, count in zip(bare, weights, strict=True)
        ), whole

    return common[min(range(len(common)), key=distances)][0]


def _edited(
    drafts: list[_ClauseDraft], edits: Sequence[EditTemplateClause], encoder: WordEncoder
) -> list[_ClauseDraft]:
    by_key = {draft.clause.clause_key: draft for draft in drafts}
    for edit in edits:
        if draft := by_key.get(edit.clause_key):
            if edit.text is not None:
                draft.usual = encoder.passage(draft.usual.heading, " ".join(edit.text.split()))
                draft.slots = placeholders(draft.usual)
                draft.clause.prescribed = True
                draft.clause.role = "key" if draft.clause.role == "key" else "optional"
            if edit.drop:
                draft.clause.role = "dropped"
    return [by_key[clause.clause_key] for clause in moved([draft.clause for draft in drafts], edits)]
