"""Random histories of edits, changes of the source and settings, and lost states.

The test alone knows which document or record is which, and holds every edit against that.
"""

from random import Random

import polars as pl
import pytest

from kinfold.core.errors import HeldError
from kinfold.services.corrections.actions import undo_edit
from tests.cases import first_always
from tests.services.corrections.desk import Desk, policies, shipments

OWN_VIEWS = {
    "set_key_term": "SELECT name, term, value, status, corrected FROM key_terms ORDER BY ALL",
    "set_descriptor_term": "SELECT name, kind, term, weight FROM descriptors ORDER BY ALL",
    "rename_cluster": "SELECT cluster_id, name, size, description FROM clusters ORDER BY ALL",
    "merge_clusters": "SELECT item_id, cluster_id, is_second FROM memberships ORDER BY ALL",
    "move_item": "SELECT * FROM assignments ORDER BY ALL",
    "edit_template_clause": "SELECT * FROM template_clauses ORDER BY ALL",
    "accept_deviation": "SELECT * FROM review_queue ORDER BY ALL",
    "dismiss_rule": "SELECT rule_id, category, reason, rank FROM rules ORDER BY ALL",
}


class History:
    """`marked`: for each edit of an item, who the item is and the mark that the edit leaves on it.
    `named`: for each renaming, the name and who was in the cluster.
    """

    def __init__(self, desk, seed):
        self.desk, self.random = desk, Random(seed)
        self.kinds, self.marked, self.named, self.moved, self.accepted = {}, {}, {}, {}, {}

    def pick(self, sql):
        rows = self.desk.rows(sql)
        return self.random.choice(rows) if rows else None

    def edit(self, kind, **fields):
        self.kinds[edit_id := self.desk.edit(kind, **fields)] = kind
        return edit_id

    def members(self, cluster_id):
        sql = (
            "SELECT name FROM memberships JOIN items USING (item_id) WHERE cluster_id = $id AND NOT is_second"
        )
        return {self.who()[name] for (name,) in self.desk.rows(sql, id=cluster_id)}

    def correct(self, kind):
        item_id, name, home = self.pick("SELECT item_id, name, cluster_id FROM assignments ORDER BY 1")
        other = self.pick(
            f"SELECT cluster_id FROM clusters WHERE is_default AND cluster_id <> {home} ORDER BY 1"
        )
        mark = f"Mark{self.random.randrange(10**9)}x"
        match kind:
            case "set_key_term":
                edit_id = self.edit(kind, item_id=item_id, term="party", value=mark, party="")
                self.marked[edit_id] = self.who()[name], mark
            case "set_descriptor_term":
                self.marked[self.edit(kind, item_id=item_id, term=mark, present=True)] = (
                    self.who()[name],
                    mark,
                )
            case "rename_cluster" if not {"merge_clusters", "move_item"} & {*self.kinds.values()}:
                self.named[self.edit(kind, cluster_id=home, name=mark)] = mark, self.members(home)
            case "merge_clusters" if other:
                self.edit(kind, cluster_id=home, into=other[0])
            case "move_item" if other:
                self.moved[self.edit(kind, item_id=item_id, cluster_id=other[0])] = self.who()[name]
            case "edit_template_clause" if clause := self.pick(
                "SELECT template_id, clause_key FROM template_clauses ORDER BY ALL"
            ):
                change = self.random.choice([{"drop": True}, {"position": 2}, {"text": f"{mark} applies."}])
                self.edit(kind, template_id=clause[0], clause_key=clause[1], **change)
            case "accept_deviation" if found := self.pick(
                "SELECT deviation_id, name FROM deviations ORDER BY 1"
            ):
                self.accepted[self.edit(kind, deviation_id=found[0])] = self.who()[found[1]]
            case "dismiss_rule" if rule := self.pick(
                "SELECT rule_id FROM rules WHERE category = 'relevant' ORDER BY 1"
            ):
                self.edit(kind, rule_id=rule[0])

    def decide(self):
        """A few edits of one kind, or an undo. What is shown then is what the run publishes."""
        if self.kinds and self.random.random() < 0.25:
            kind = self.kinds.pop(edit_id := self.random.choice(sorted(self.kinds)))
            undo_edit(self.desk.workspace, "sample", edit_id)
        else:
            kind = self.random.choice(self.KINDS)
            for _ in range(self.random.randint(1, 2)):
                self.correct(kind)
        shown = self.desk.rows(OWN_VIEWS[kind])
        assert self.desk.run().rows(OWN_VIEWS[kind]) == shown, kind

    def happen(self):
        """While a check holds the change back, every edit stands as it did."""
        event, before = self.random.choice([*self.EVENTS, "lose_state", "recount"]), self.desk.statuses()
        getattr(self, event)()
        self.write()
        try:
            self.desk.run(accept=False)
        except HeldError:
            assert self.desk.statuses() == before
            self.desk.run()

    def lose_state(self):
        self.desk.lose_state(results_too=self.random.random() < 0.7)

    def recount(self):
        self.desk.set(cluster__count=self.random.choice([None, 2, 5]))

    def check(self):
        statuses, who = self.desk.statuses(), self.who()
        assert statuses.keys() == self.kinds.keys()
        assert "waiting" not in statuses.values()
        holders = (
            "SELECT name FROM key_terms WHERE value = $m UNION SELECT name FROM descriptors WHERE term = $m"
        )
        for edit_id, (subject, mark) in self.marked.items():
            found = [who[name] for (name,) in self.desk.rows(holders, m=mark)]
            assert found == [subject] * (statuses.get(edit_id) == "applied")
            if edit_id in statuses:
                assert (statuses[edit_id] == "applied") == (subject in who.values())
        for view, own in [
            ("assignments WHERE placed_by = 'edit'", self.moved),
            ("all_deviations WHERE accepted", self.accepted),
        ]:
            found = {who[name] for (name,) in self.desk.rows(f"SELECT name FROM {view}")}
            applied = {subject for edit_id, subject in own.items() if statuses.get(edit_id) == "applied"}
            assert applied <= found
            assert found <= applied or "merge_clusters" in self.kinds.values()
        if not {"merge_clusters", "move_item"} & {*self.kinds.values()}:
            for mark, members in self.named.values():
                if cluster_id := self.desk.value("SELECT cluster_id FROM clusters WHERE name = $m", m=mark):
                    assert members & self.members(cluster_id) or not members & {*who.values()}

    def live(self, steps):
        self.write()
        self.desk.run()
        for step in range(steps):
            self.decide() if step < 3 or self.random.random() < 0.4 else self.happen()
            self.check()


class Folder(History):
    KINDS = (*sorted(OWN_VIEWS.keys() - {"dismiss_rule"}), "set_key_term", "set_descriptor_term")
    EVENTS = ("leave", "come_back", "rename_and_edit", "archive_and_edit", "overwrite")

    def __init__(self, desk, seed):
        super().__init__(desk, seed)
        texts = policies(20, seed)
        self.files = {f"{number}.txt": (number, text) for number, text in enumerate(texts[:12])}
        self.unused, self.away, self.copies = list(enumerate(texts))[12:], [], 0

    def who(self):
        return {name: who for name, (who, _) in self.files.items()}

    def write(self):
        for path in self.desk.path.rglob("*.txt"):
            path.unlink()
        for name, (_, text) in self.files.items():
            (self.desk.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.desk.path / name).write_text(text, encoding="utf-8")

    def chosen(self):
        """Mostly a document that has a correction. One with an archived copy is left in peace."""
        copied = {who[1] for who in self.who().values() if isinstance(who, tuple)}
        free = {name: who for name, who in self.who().items() if isinstance(who, int) and who not in copied}
        subjects = {*(who for who, _ in self.marked.values()), *self.moved.values(), *self.accepted.values()}
        return self.random.choice([name for name in free if free[name] in subjects] or list(free))

    def edited(self, name):
        who, text = self.files.pop(name)
        return who, f"{text}\nChecked in week {self.random.randint(1, 10**6)}.\n"

    def leave(self):
        self.away.append((name := self.chosen(), self.files.pop(name)))

    def come_back(self):
        for name, file in self.away:
            self.files[name if name not in self.files else f"back/{file[0]}.txt"] = file
        self.away = []

    def rename_and_edit(self):
        file = self.edited(self.chosen())
        self.files[f"renamed {self.random.randint(1, 10**6)}.txt"] = file

    def archive_and_edit(self):
        who, text = self.files[name := self.chosen()]
        self.files[f"archive/{name}"], self.files[name] = (("copy", who), text), self.edited(name)

    def overwrite(self):
        self.away.append((name := self.chosen(), self.files[name]))
        self.files[name] = self.unused.pop()


class Sheet(History):
    KINDS = ("set_descriptor_term", "rename_cluster", "merge_clusters", "move_item", "dismiss_rule")
    EVENTS = ("shuffle", "half_write", "rename_header", "change_cells", "grow")

    def __init__(self, desk, seed):
        super().__init__(desk, seed)
        self.whole = self.written = shipments()

    def who(self):
        return {str(row): ref for row, ref in enumerate(self.written.to_series(), 1)}

    def write(self):
        self.written.write_csv(self.desk.path)

    def shuffle(self):
        self.whole = self.written = self.whole.sample(
            fraction=1, shuffle=True, seed=self.random.randint(0, 99)
        )

    def half_write(self):
        self.written = self.whole.head(self.random.randint(15, 60))

    def rename_header(self):
        name = self.random.choice(self.whole.columns)
        self.whole = self.written = self.whole.rename({name: f"{name}_{self.random.choice('abc')}"})

    def change_cells(self):
        self.whole = self.written = self.whole.with_columns((pl.nth(2) + 0.5).round(2))

    def grow(self):
        more = shipments(30, self.whole.height)
        self.whole = self.written = pl.concat(
            [more.rename(dict(zip(more.columns, self.whole.columns, strict=True))), self.whole]
        )


@pytest.mark.parametrize("seed", first_always(range(0, 4)))
@pytest.mark.parametrize(("history", "source"), [(Folder, "contracts"), (Sheet, "shipments.csv")])
def test_every_edit_is_on_its_own_subject_or_flagged(workspace, tmp_path, history, source, seed):
    history(Desk(workspace, tmp_path / source), seed).live(12)
