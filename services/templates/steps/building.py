"""Which templates a set of documents should have, and building those whose inputs have changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from ....core.edits import EditTemplateClause
from ....core.hashing import fingerprint
from ....core.parallel import Mapper
from ....core.settings.templates import TemplatesSettings
from ....core.templates import BuiltTemplate, TemplateSource
from ....engines.templates.building import FormCopies, build_templates
from ....engines.templates.copies import Copy
from ....engines.templates.pairs import FEWEST_FOR_STANDARD, Baseline, pair_deviations
from ....engines.templates.peers import FEWEST_PEERS
from ....engines.templates.reviewing import later_deviations
from ....engines.templates.stakes import Stakes
from ....engines.templates.word_encoding import WordEncoder
from ....ontology.meaning import load_meaning
from ....storage import Store
from ...describe.queries.descriptors import described_with
from ..queries import inputs, templates
from .peers import cluster_template, load_peers
from .stakes import stakes_of
from .standards import Standard, followed_standards

_LARGE_FORM = 100
_GROWTH = 1.1
"""A large form is built again when it has grown by this factor. Until then its shares and ranges stand."""
_CLAUSES_A_LOAD = 500_000
_CLAUSES_A_BATCH = 15_000
_CLAUSES_A_TEMPLATE = 100
"""What any template costs, however small."""


class TemplatePlan(NamedTuple):
    """A template to have. members: the documents that it is built from.
    judged: those that are held against it.
    """

    template_id: int
    source: TemplateSource
    members: pl.DataFrame
    judged: list[int]
    standard: Standard | None = None


def plan_templates(
    store: Store, documents: pl.DataFrame, standards: Sequence[Standard]
) -> list[TemplatePlan]:
    """One for each form, each standard that has documents or no form,
    and each cluster with other documents. A small form has no standard, so its copies meet their peers too.
    """
    documents = documents.with_columns(standard=followed_standards(store, documents, standards))
    plans = []
    for (form_id,), members in documents.drop_nulls("form_id").group_by("form_id", maintain_order=True):
        standard = None if (index := members["standard"][0]) is None else standards[index]
        plans.append(
            TemplatePlan(
                form_id, "standard" if standard else "form", members, members["item_id"].to_list(), standard
            )
        )
    formless = documents.filter(pl.col("form_id").is_null())
    for index, standard in enumerate(standards):
        members = formless.filter(standard=index)
        if members.height or index not in documents["standard"]:
            plans.append(
                TemplatePlan(
                    standard.template_id, "standard", members, members["item_id"].to_list(), standard
                )
            )
    has_peers = pl.len().over("cluster_id") > FEWEST_PEERS
    is_loose = pl.col("form_id").is_null() | ((pl.len().over("form_id") < FEWEST_FOR_STANDARD) & has_peers)
    loose = documents.filter(is_loose, pl.col("standard").is_null())
    clusters = documents.partition_by("cluster_id", as_dict=True) if loose.height else {}
    for key, judged in loose.group_by("cluster_id", maintain_order=True):
        if clusters[key].height > 1 or judged["follows"].is_not_null().any():
            plans.append(TemplatePlan(key[0], "cluster", clusters[key], judged["item_id"].to_list()))
    return plans


@dataclass
class TemplateKeeper:
    store: Store
    settings: TemplatesSettings
    edits: Sequence[EditTemplateClause]
    map: Mapper
    progress: Callable[[str, int, int], None]
    names: Mapping[int, str]

    def update(self, plans: Sequence[TemplatePlan], fresh: bool) -> list[TemplatePlan]:
        """Returns the plans that had to be built."""
        self._edits, self._earlier = defaultdict(list), {}
        for edit in self.edits:
            self._edits[edit.template_id].append(edit)
        described = described_with(self.store)
        self._fingerprints = {plan.template_id: self._fingerprint(plan, described) for plan in plans}
        stored = templates.fingerprints(self.store)
        stale = [p for p in plans if fresh or stored.get(p.template_id) != self._fingerprints[p.template_id]]
        stale = [plan for plan in stale if fresh or not self._extend(plan, stored, described)]
        obsolete = (
            stored.keys() - self._fingerprints.keys() | {plan.template_id for plan in stale} & stored.keys()
        )
        self._earlier = templates.earlier_wordings(self.store, obsolete) if obsolete else {}
        templates.remove(self.store, obsolete)
        done = 0
        for count in self._build(stale):
            self.progress("templates", done := done + count, len(stale))
        members = [(plan.template_id, item_id) for plan in plans for item_id in plan.judged]
        columns = {"template_id": pl.Int64, "item_id": pl.Int64}
        self.store.replace("template_members", pl.DataFrame(members, columns, orient="row"))
        return stale

    def _extend(self, plan: TemplatePlan, stored: dict[int, str], described: str | None) -> bool:
        """Holds a large form's few new copies against its stored template, if all else is unchanged."""
        if plan.source == "cluster" or plan.members.height < _LARGE_FORM or plan.template_id not in stored:
            return False
        built_from, members = templates.members(self.store, plan.template_id)
        is_known = pl.col("item_id").is_in(members)
        known, new = plan.members.filter(is_known), plan.members.filter(~is_known)
        if (
            plan.members.height > _GROWTH * built_from
            or new["is_declared"].any()
            or self._fingerprint(plan._replace(members=known), described) != stored[plan.template_id]
        ):
            return False
        arrivals = plan._replace(members=new, judged=new["item_id"].to_list())
        template = templates.load_template(self.store, plan.template_id)
        found = later_deviations(template, self._forms([arrivals])[plan.template_id].copies, load_meaning())
        self._stakes(arrivals.judged).weigh(found)
        templates.extend(self.store, plan.template_id, found, self._fingerprints[plan.template_id])
        return True

    def _fingerprint(self, plan: TemplatePlan, described: str | None) -> str:
        members = plan.members.select(
            "item_id", "name", "content_id", "terms", "follows", "followed", "is_declared"
        ).rows()
        edits = [edit.model_dump() for edit in self._edits[plan.template_id]]
        shares = self.settings.key_share, self.settings.rare_share
        judged = (plan.judged, plan.members["amended"].to_list()) if plan.source == "cluster" else None
        return fingerprint(members, edits, shares, plan.standard, described, judged)

    def _build(self, plans: Sequence[TemplatePlan]) -> Iterator[int]:
        """Yields the number of templates that each step has stored."""
        worded = sorted((plan for plan in plans if plan.source != "cluster"), key=_clauses, reverse=True)
        for built in self.map(build_templates, self._batches(worded)):
            templates.add(self.store, built, self._fingerprints)
            yield len(built)
        for plan in plans:
            if plan.source == "cluster":
                peers, edits = (
                    load_peers(self.store, plan.members, self.settings),
                    self._edits[plan.template_id],
                )
                built = cluster_template(self.store, plan.template_id, peers, set(plan.judged), edits)
                templates.add(self.store, [self._with_versions(built, plan)], self._fingerprints)
                yield 1

    def _batches(self, plans: Sequence[TemplatePlan]) -> Iterator[tuple[list[FormCopies], Stakes]]:
        for load in _packed(plans, _CLAUSES_A_LOAD):
            forms, stakes = self._forms(load), self._stakes([i for plan in load for i in plan.judged])
            for batch in _packed(load, _CLAUSES_A_BATCH):
                own = stakes.of(i for plan in batch for i in plan.judged)
                yield [forms.pop(plan.template_id) for plan in batch], own

    def _stakes(self, item_ids: Sequence[int]) -> Stakes:
        return stakes_of(self.store, inputs.topics(self.store, item_ids))

    def _with_versions(self, built: BuiltTemplate, plan: TemplatePlan) -> BuiltTemplate:
        """A later version that is in no form is still redlined against its predecessor."""
        is_judged = pl.col("item_id").is_in(plan.judged)
        later = plan.members.filter(is_judged, pl.col("form_id").is_null()).drop_nulls("follows")
        if later.is_empty():
            return built
        copies, encoder = self._copies([*later["item_id"], *later["follows"]]), WordEncoder(load_meaning())
        found = [
            deviation
            for item_id, follows, is_declared in later.select("item_id", "follows", "is_declared").rows()
            for deviation in pair_deviations(
                Baseline(copies[follows], True, is_declared), copies[item_id], encoder
            )
        ]
        self._stakes(later["item_id"].to_list()).weigh(found)
        return BuiltTemplate(built.template, built.deviations + found, _links(later))

    def _copies(self, item_ids: Iterable[int]) -> dict[int, Copy]:
        item_ids = list(dict.fromkeys(item_ids))
        worded, terms = inputs.worded(self.store, item_ids), inputs.key_terms(self.store, item_ids)
        return {
            item_id: Copy(
                item_id, *worded[item_id], [term[:2] for term in terms[item_id]], self.names[item_id]
            )
            for item_id in item_ids
        }

    def _forms(self, plans: Sequence[TemplatePlan]) -> dict[int, FormCopies]:
        links = {plan.template_id: _links(plan.members) for plan in plans}
        copies = self._copies(i for plan in plans for i in (*plan.judged, *links[plan.template_id].values()))
        return {
            plan.template_id: FormCopies(
                plan.template_id,
                plan.standard.name if plan.standard else "",
                [copies[item_id] for item_id in plan.members["item_id"]],
                plan.standard and Copy.of(plan.standard.clauses),
                self._edits[plan.template_id],
                self._earlier.get(plan.template_id, {}),
                self.settings.rare_share,
                self.settings.key_share,
                {item_id: copies[follows] for item_id, follows in links[plan.template_id].items()},
                set(plan.members.filter("is_declared")["item_id"]),
            )
            for plan in plans
        }


def _links(documents: pl.DataFrame) -> dict[int, int]:
    return dict(documents.select("item_id", "follows").drop_nulls().rows())


def _clauses(plan: TemplatePlan) -> int:
    return int(plan.members["clauses"].sum()) + _CLAUSES_A_TEMPLATE


def _packed(plans: Iterable[TemplatePlan], clauses: int) -> Iterator[list[TemplatePlan]]:
    pack, size = [], 0
    for plan in plans:
        if pack and size + _clauses(plan) > clauses:
            yield pack
            pack, size = [], 0
        pack.append(plan)
        size += _clauses(plan)
    if pack:
        yield pack
