"""Broken and ordinary feeds, through the ingest stage."""

from random import Random

import polars as pl
import pytest

from kinfold.core.errors import HeldError, InputError
from kinfold.services.datasets.status import dataset_status
from tests.processes import kinfold, query
from tests.services.corrections.desk import Desk, policies, write_policies

NEW = pl.int_range(pl.len()) >= 300


def patients(count=330, seed=0):
    random = Random(seed)
    rows = [
        (
            f"P{number}",
            random.randint(20, 90),
            round(random.lognormvariate(0, 0.3), 2),
            random.choice(["west", "east", "north"]),
            random.randint(1, 3),
            random.randint(55, 100),
            random.choice(["well", "well", "ill"]),
        )
        for number in range(count)
    ]
    return pl.DataFrame(rows, ["id", "age", "creatinine", "ward", "grade", "pulse", "outcome"], orient="row")


def in_new_rows(rows, name, cells):
    return rows.with_columns(pl.when(NEW).then(cells).otherwise(name).alias(name))


class Feed(Desk):
    def run(self, until="rules", accept=False):
        return super().run(until, accept)

    def deliver(self, data, **options):
        """The run's status, and the severity, kind and column of each finding."""
        self.path.write_text(data if isinstance(data, str) else data.write_csv())
        try:
            self.run("ingest", **options)
        except HeldError as error:
            self.message = str(error)
        last = "run_id = (SELECT max(run_id) FROM runs)"
        found = self.rows(f"SELECT severity, kind, column_name FROM checks WHERE {last}")
        return self.value(f"SELECT status FROM runs WHERE {last}"), found


@pytest.fixture
def feed(workspace, tmp_path):
    feed = Feed(workspace, tmp_path / "patients.csv", target="outcome")
    assert feed.deliver(patients(300)) == ("completed", [])
    return feed


def test_each_break_is_held_and_named_and_the_results_stand(feed):
    rows, text, col = patients(), patients().write_csv(), pl.col
    breaks = [
        (text[: text.index("P290") + 9], "cut_off", None),
        (text[: text.index("P320") + 9], "cut_off", None),
        (rows.head(100), "items_gone", None),
        (rows.drop("pulse"), "column_gone", "pulse"),
        (rows.drop("outcome"), "column_gone", "outcome"),
        (
            rows.with_columns(age=pl.when(col("age") > 50).then(pl.lit("old")).otherwise(pl.lit("young"))),
            "retyped",
            "age",
        ),
        (in_new_rows(rows, "creatinine", col("creatinine") * 88), "rescaled", "creatinine"),
        (in_new_rows(rows, "pulse", col("pulse") / 60), "rescaled", "pulse"),
        (rows.with_columns(col("age") * 1.609), "rescaled", "age"),
        (in_new_rows(rows, "pulse", None), "emptied", "pulse"),
        (in_new_rows(rows, "pulse", 0), "emptied", "pulse"),
        (rows.with_columns(outcome=None), "emptied", "outcome"),
        (in_new_rows(rows, "ward", col("ward").str.head(1)), "recoded", "ward"),
        (rows.with_columns(col("ward").replace("west", "W")), "recoded", "ward"),
        (rows.with_columns(col("grade") - 1), "recoded", "grade"),
    ]
    for data, kind, column in breaks:
        status, found = feed.deliver(data)
        assert (status, [row[1:] for row in found if row[0] == "held"]) == ("held", [(kind, column)])
        assert (column or "") in feed.message
        assert feed.value("SELECT count(pulse) FROM data.sample") == 300
    assert feed.deliver(rows) == ("completed", [])


def test_ordinary_changes_raise_nothing(feed):
    rows = patients(900)
    for data in [
        rows.head(330),
        rows.head(330).write_csv().rstrip(),
        rows.head(340).sort("age").select(reversed(rows.columns)),
        rows.head(900),
        patients(900, seed=1),
        in_new_rows(patients(900, seed=1), "age", pl.col("age") + 1),
    ]:
        assert feed.deliver(data) == ("completed", [])


def test_a_week_of_one_new_product_and_few_usual_ones_is_not_held(workspace, tmp_path):
    feed, goods = Feed(workspace, tmp_path / "patients.csv"), Random(0).choices("abcdefghij", k=300)
    feed.deliver(patients(300).with_columns(drug=pl.Series(goods)))
    assert (
        feed.deliver(patients(360).with_columns(drug=pl.Series([*goods, *"abz" * 10, *"zabcz" * 6])))[0]
        == "completed"
    )


def test_new_records_may_lack_the_target(feed):
    assert feed.deliver(in_new_rows(patients(330), "outcome", None)) == (
        "completed",
        [("warning", "emptied", "outcome")],
    )
    assert feed.deliver(in_new_rows(patients(360), "outcome", None)) == ("completed", [])


@pytest.mark.parametrize("seed", range(3))
def test_counters_batches_and_cells_that_are_filled_later_are_ordinary(workspace, tmp_path, seed):
    feed, row = Feed(workspace, tmp_path / "patients.csv"), pl.int_range(pl.len())
    for count in (200, 300, 400):
        rows = patients(count, seed).with_columns(
            week=row // 100 + 1,
            batch="B" + (row // 50).cast(pl.String),
            meter=pl.col("age").cum_sum(),
            days=pl.when(row < count - 100).then(pl.col("age") % 7 + 1),
        )
        assert [found for found in feed.deliver(rows)[1] if found[0] == "held"] == []


def test_drift_and_a_new_column_are_warnings(feed, workspace):
    rows = in_new_rows(patients(400), "pulse", pl.col("pulse") + 25).with_columns(bed=pl.col("age") % 9)
    assert feed.deliver(in_new_rows(rows, "ward", pl.lit("annex"))) == (
        "completed",
        [("warning", "drift", "ward"), ("warning", "drift", "pulse"), ("warning", "column_added", "bed")],
    )
    feed.run("ingest")
    assert len(dataset_status(workspace, "sample", days=0).checks) == 3


def test_a_hold_lasts_until_it_is_accepted_and_then_sets_the_standard(feed, workspace):
    broken = patients().with_columns(pl.col("creatinine") * 88)
    for _ in range(2):
        assert feed.deliver(broken) == ("held", [("held", "rescaled", "creatinine")])
    assert feed.deliver(broken, accept=True) == ("completed", [("warning", "rescaled", "creatinine")])
    assert not dataset_status(workspace, "sample", days=0).is_held
    assert feed.deliver(patients(360).with_columns(pl.col("creatinine") * 88)) == ("completed", [])


def test_the_accepted_file_put_back_ends_the_hold(feed, workspace):
    feed.deliver(patients(10))
    assert dataset_status(workspace, "sample", days=0).is_held
    assert feed.deliver(patients(300)) == ("completed", [])
    assert not dataset_status(workspace, "sample", days=0).is_held


def test_what_the_settings_ask_for_is_no_break(feed):
    feed.set(ingest__types={"age": "category"}, ignore=["pulse"])
    assert feed.deliver(in_new_rows(patients(), "pulse", None)) == ("completed", [])
    feed.set(target="outcom")
    with pytest.raises(InputError, match="outcom"):
        feed.deliver(patients(340))


def test_a_damaged_file_among_tables_is_held(workspace, tmp_path):
    (folder := tmp_path / "weeks").mkdir()
    for week in range(4):
        patients(50, week).write_parquet(folder / f"{week}.parquet")
    desk = Feed(workspace, folder).run("ingest")
    (folder / "3.parquet").write_bytes((folder / "3.parquet").read_bytes()[:-20])
    with pytest.raises(HeldError, match=r"3\.parquet can no longer be read"):
        desk.run("ingest")


def test_recoded_baskets_are_held(workspace, tmp_path):
    random, feed = Random(0), Feed(workspace, tmp_path / "sales.basket", ingest__kind="baskets")
    lines = [",".join(random.sample(["tea", "jam", "ham", "oil", "rye"], 3)) + "\n" for _ in range(120)]
    feed.deliver("".join(lines[:100]))
    coded = [line.replace("a", "4").replace("i", "1").replace("e", "3") for line in lines[100:]]
    assert feed.deliver("".join(lines[:100] + coded)) == ("held", [("held", "recoded", "items")])
    assert feed.deliver("".join(lines)) == ("completed", [])


def test_documents_that_are_gone_are_held_and_corrections_still_apply(workspace, tmp_path):
    desk = Feed(workspace, write_policies(tmp_path / "contracts", policies(12))).run()
    for path in list(desk.path.iterdir()):
        path.rename(path.with_name(f"moved {path.name}"))
    assert desk.run().rows("FROM checks") == []
    for number in range(8):
        (desk.path / f"moved {number}.txt").unlink()
    edit = desk.edit("set_key_term", item_id=desk.item("moved 0.txt"), term="governing_law", value="Ohio")
    with pytest.raises(HeldError, match="8 of 12 documents are gone"):
        desk.run()
    assert desk.statuses() == {edit: "applied"}
    assert desk.value("SELECT count(*) FROM items") == 12
    assert desk.run(accept=True).value("SELECT count(*) FROM items") == 4


@pytest.mark.slow
def test_the_command_exits_with_3_and_names_the_evidence(feed, workspace):
    feed.path.write_text(in_new_rows(patients(), "ward", pl.col("ward").str.head(1)).write_csv())
    held = kinfold(workspace, "run")
    assert held.returncode == 3
    assert "ward is recoded" in held.stderr
    assert "--accept-changes" in held.stderr
    assert "'west'" in held.stdout
    assert kinfold(workspace, "run", "--accept-changes").returncode == 0
    assert query(workspace, "SELECT status FROM runs ORDER BY run_id")[1:] == [("held",), ("completed",)]
