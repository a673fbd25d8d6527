import pytest

from kinfold.core.records import Clause
from kinfold.services.clusters.steps.forms import nearest_form
from tests.engines.forms.planted import Drafter


class Folder:
    def __init__(self, path, analyse):
        self.path, self.analyse = path, analyse
        path.mkdir()

    def write(self, name, clauses):
        (self.path / f"{name}.txt").write_text(
            "\n\n".join(f"{n}. {text}." for n, text in enumerate(clauses, 1))
        )

    def remove(self, *names):
        for name in names:
            (self.path / f"{name}.txt").unlink()

    def run(self, **options):
        """Each document's form, and the kinds of change to forms that this run made."""
        self.result = self.analyse(self.path, until="cluster", **options)
        changes = self.result.rows(
            "SELECT kind FROM changes WHERE kind LIKE 'form%' AND run_id = (SELECT max(run_id) FROM runs)"
        )
        forms = self.result.rows("SELECT replace(name, '.txt', ''), form_id FROM assignments")
        return dict(forms), sorted(kind for (kind,) in changes)


@pytest.fixture
def folder(tmp_path, analyse):
    return Folder(tmp_path / "documents", analyse)


def test_forms_are_born_keep_their_ids_and_dissolve(folder):
    drafter = Drafter()
    a, b, c = (drafter.clauses(20) for _ in range(3))
    for name, form in {"a1": a, "a2": a, "b1": b, "b2": b, "c1": c}.items():
        folder.write(name, drafter.follow(form))
    first, changes = folder.run()
    assert first["a1"] == first["a2"] != first["b1"] == first["b2"]
    assert (first["c1"], changes) == (None, ["form_born"] * 2)

    folder.remove("b2")
    for name, form in {"a1": a, "a2": a, "a3": a, "c2": c}.items():
        folder.write(name, drafter.follow(form))
    second, changes = folder.run()
    assert second["a1"] == second["a2"] == second["a3"] == first["a1"]
    assert second["c1"] == second["c2"] > max(first["a1"], first["b1"])
    assert (second["b1"], changes) == (None, ["form_born", "form_dissolved"])
    assert folder.result.value("SELECT count(*) FROM store.form_sketches") == 6
    assert folder.run(force=("cluster",)) == (second, [])


def test_forms_merge_when_linked_and_split_when_the_link_goes(folder):
    clauses = Drafter().clauses(60)
    for start in (0, 2, 4, 28, 30):
        folder.write(f"v{start}", clauses[start : start + 30])
    apart, _ = folder.run()
    for start in range(6, 28, 2):
        folder.write(f"v{start}", clauses[start : start + 30])
    joined, changes = folder.run()
    assert (set(joined.values()), changes) == ({apart["v0"]}, ["form_merged"])
    folder.remove(*(f"v{start}" for start in range(6, 28, 2)))
    again, changes = folder.run()
    assert (again["v0"], changes) == (apart["v0"], ["form_split"])
    assert again["v30"] not in apart.values()


def test_copies_of_one_file_are_a_form(folder):
    drafter = Drafter()
    twin = drafter.clauses(10)
    for name, clauses in {"one": twin, "two": twin, "other": drafter.clauses(10)}.items():
        folder.write(name, clauses)
    forms, _ = folder.run()
    assert forms["one"] == forms["two"] != forms["other"] is None


def test_nearest_form_tells_a_descendant_from_a_stranger(folder):
    def nearest(texts):
        with folder.result.workspace.results("sample") as store:
            return nearest_form(store, [Clause("body", "", "", text, None, 0, 0, 0, None) for text in texts])

    drafter = Drafter()
    boilerplate = drafter.clauses(10)
    wordings = [boilerplate + drafter.clauses(10) for _ in range(4)]
    folder.write("0-0", wordings[0])
    folder.run()
    assert nearest(wordings[0]) is None

    for number, form in enumerate(wordings):
        for copy in range(3):
            folder.write(f"{number}-{copy}", drafter.follow(form))
    forms, _ = folder.run()
    found = nearest(drafter.follow(wordings[2]))
    assert (found.form_id, found.belongs) == (forms["2-0"], True)
    assert found.overlap > 0.7
    assert not nearest(boilerplate + drafter.clauses(10)).belongs
    assert nearest([]).overlap == 0
