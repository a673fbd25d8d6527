"""Finding what a user names: a whole number is an id, and text a name. What is not there is bad input."""

from typing import Any, NamedTuple

from ....core.errors import InputError, unknown
from ....core.phrases import listed, plural
from ....sources.tables.names import names_a_key, written_name
from ....storage.store import Store, quote

_MOST_SUGGESTED = 2000
_ITEM_MATCHES = (
    "name = $given",
    "lower(name) = lower($given)",
    "lower($given) IN (lower(parse_filename(name)), lower(parse_filename(name, true)))",
)

FINDINGS = """(
    SELECT dataset, item_id, deviation_id, kind, coalesce(text, template_text, heading) AS wording, position,
        reason
    FROM store.deviations
    UNION ALL SELECT dataset, item_id, deviation_id, outcome, concat(rule, reason, text), NULL, reason
    FROM store.playbook_results JOIN store.playbook_rules USING (dataset, rule_number) WHERE outcome <> 'pass'
)"""
"""All that can be accepted: deviations, and outcomes of the playbook."""


class Named(NamedTuple):
    id: int
    name: str


class Lookup:
    def __init__(self, store: Store) -> None:
        self.store = store

    def item(self, given: int | str) -> Named:
        """A name may be in any letter case, and a document's without its folder or ending."""
        if isinstance(given, int):
            return self._named("item", "items", "item_id", given)
        source = "FROM items WHERE dataset = $dataset"
        for match in _ITEM_MATCHES:
            found = self.store.rows(
                f"SELECT item_id, name {source} AND {match} ORDER BY 2 LIMIT 2", given=given
            )
            if len(found) > 1:
                raise InputError(
                    f"{given!r} could be {found[0][1]!r} or {found[1][1]!r}. Give the whole name."
                )
            if found:
                return Named(*found[0])
        self._refuse_other_key(given)
        likeness = "jaro_winkler_similarity(lower(name), lower($given))"
        alike = self.store.rows(f"SELECT name {source} ORDER BY {likeness} DESC, 1 LIMIT 13", given=given)
        raise unknown("item", given, [name for (name,) in alike])

    def _refuse_other_key(self, given: str) -> None:
        """Says so if this is the value of another key, such as the order that several items belong to."""
        roles = dict(self.store.rows("SELECT name, role FROM store.columns WHERE dataset = $dataset"))
        for column in (name for name in roles if roles[name] in ("group", "identifier") or names_a_key(name)):
            if found := self.store.rows(
                f"SELECT items.name FROM items JOIN {self.store.data_table} own USING (item_id) WHERE "
                f"items.dataset = $dataset AND lower(own.{quote(column)}::VARCHAR) = lower($given) "
                "ORDER BY 1",
                given=given,
            ):
                own = next((written_name(name, roles) for name in roles if roles[name] == "id"), "name")
                raise InputError(
                    f"{given!r} is the {written_name(column, roles)} of {plural(len(found), 'item')}. "
                    f"Give one item at a time, by its {own}: {listed([name for (name,) in found], 20)}."
                )

    def cluster(self, given: int | str) -> Named:
        return self._named("cluster", "clusters", "cluster_id", given)

    def own_cluster(self, given: int | str) -> Named:
        """One of the default level, where each item has its place."""
        cluster = self.cluster(given)
        if not self.store.value("SELECT 1 FROM assignments WHERE cluster_id = $id LIMIT 1", id=cluster.id):
            raise InputError(f"“{cluster.name}” is no cluster of the default level. Choose one that is.")
        return cluster

    def size(self, cluster_id: int) -> int:
        return self.store.value("SELECT size FROM store.clusters WHERE cluster_id = $id", id=cluster_id)

    def form_outside(self, item_id: int, cluster_id: int) -> str | None:
        """The name of an item's form, unless that lies in this cluster."""
        return self.store.value(
            "SELECT name FROM store.assignments own "
            "JOIN store.clusters form ON form.cluster_id = own.form_id "
            "WHERE item_id = $item AND own.cluster_id <> $cluster",
            item=item_id,
            cluster=cluster_id,
        )

    def template(self, given: int | str) -> Named:
        """A form's name may be given without whose it is."""
        ending = self.store.rows(
            "SELECT template_id, name FROM templates "
            "WHERE dataset = $dataset AND ends_with(' ' || name, ' ' || $given)",
            given=str(given),
        )
        if len(ending) == 1 and not str(given).isdecimal() and str(given).endswith(" form"):
            return Named(*ending[0])
        return self._named("template", "templates", "template_id", given)

    def slots(self, template_id: int) -> dict[str, int]:
        """Each slot's name, with the key of the first clause that has it."""
        return dict(
            self.store.rows(
                "SELECT slot, arg_min(clause_key, position) FROM template_slots "
                "JOIN store.template_clauses USING (dataset, template_id, position) "
                "WHERE dataset = $dataset AND template_id = $id GROUP BY slot ORDER BY min(position), slot",
                id=template_id,
            )
        )

    def template_clause(self, template_id: int, clause_key: int) -> str:
        return self._one(
            f"clause {clause_key} in that template",
            "SELECT coalesce(nullif(heading, ''), left(text, 40)) FROM template_clauses "
            "WHERE dataset = $dataset AND template_id = $template AND clause_key = $clause",
            template=template_id,
            clause=clause_key,
        )

    def clause_key(self, template_id: int, position: int) -> int:
        return self._one(
            f"clause at position {position} of that template",
            "SELECT clause_key FROM template_clauses WHERE dataset = $dataset AND template_id = $template "
            "QUALIFY row_number() OVER (ORDER BY position) = $position + 1",
            template=template_id,
            position=position,
        )

    def deviation(self, deviation_id: int) -> str:
        return self._one(
            f"deviation {deviation_id}",
            f"SELECT name || ': ' || reason FROM {FINDINGS} JOIN store.items USING (dataset, item_id) "
            "WHERE dataset = $dataset AND deviation_id = $id",
            id=deviation_id,
        )

    def rule(self, rule_id: int) -> str:
        sql = "SELECT sentence FROM rules WHERE dataset = $dataset AND rule_id = $id"
        return self._one(f"rule {rule_id}", sql, id=rule_id)

    def key_terms(self, item_id: int) -> list[str]:
        return self._terms("key_terms", item_id)

    def descriptor_terms(self, item_id: int) -> list[str]:
        return self._terms("descriptors", item_id)

    def _terms(self, view: str, item_id: int) -> list[str]:
        sql = f"SELECT DISTINCT term FROM {view} WHERE dataset = $dataset AND item_id = $id ORDER BY 1"
        return [term for (term,) in self.store.rows(sql, id=item_id)]

    def _named(self, what: str, view: str, key: str, given: int | str) -> Named:
        source = f"FROM {view} WHERE dataset = $dataset"
        column = key if isinstance(given, int) else "name"
        found = self.store.rows(f"SELECT {key}, name {source} AND {column} = $given LIMIT 2", given=given)
        if len(found) > 1:
            raise InputError(f"Several {what}s are named {given!r}. Give the {key}, from the view {view}.")
        if found:
            return Named(*found[0])
        if isinstance(given, int):
            raise InputError(
                f"There is no {what} {given} in {self.store.dataset}. A later run may have dropped it."
            )
        if given.isdecimal():
            return self._named(what, view, key, int(given))
        raise unknown(
            what,
            given,
            [name for (name,) in self.store.rows(f"SELECT name {source} LIMIT {_MOST_SUGGESTED}")],
        )

    def _one(self, what: str, sql: str, **given: int) -> Any:
        if (found := self.store.value(sql, **given)) is None:
            raise InputError(f"There is no {what} in {self.store.dataset}. A later run may have dropped it.")
        return found
