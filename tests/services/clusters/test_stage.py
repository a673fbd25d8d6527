import re

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import adjusted_rand_score as ari

from kinfold.core.edits import MergeClusters, MoveItem, RenameCluster, SetDescriptorTerm
from kinfold.core.errors import InputError
from kinfold.services.clusters.actions import explain_item, nearest_clusters
from kinfold.services.demo.contracts import generate_contracts
from kinfold.services.describe.queries.features import load_features

KINDS = {"parcel": (5, 40), "pallet": (400, 150), "tanker": (900, 600), "ferry": (2000, 1500)}
DEFAULT = "SELECT cluster_id, name FROM clusters WHERE is_default"


def orders(count=240, kinds=("parcel", "pallet", "tanker"), first=0):
    random = np.random.default_rng(first)
    kind = np.resize(kinds, count)
    weight, distance = (np.array([KINDS[name] for name in kind]) + random.normal(0, [15, 12], (count, 2))).T
    return pl.DataFrame(
        {
            "ref": [f"R{number}" for number in range(first, first + count)],
            "weight": weight.round(1) + 100,
            "distance": distance.round(1) + 100,
            "mode": kind,
            "late": random.choice(["yes", "no"], count),
        }
    )


@pytest.fixture
def run(analyse, tmp_path):
    def run(table, settings=None, **options):
        table.write_csv(path := tmp_path / "orders.csv")
        return analyse(path, {"id": "ref", **(settings or {})}, until="cluster", **options)

    return run


def places(result):
    return dict(result.rows("SELECT name, cluster_id FROM assignments"))


def clusters_of(result, names):
    return list(map(places(result).get, names))


def last_changes(result):
    latest = "run_id = (SELECT max(run_id) FROM runs)"
    return [
        kind for (kind,) in result.rows(f"SELECT kind FROM changes WHERE {latest} AND kind LIKE 'cluster%'")
    ]


def assert_consistent(result):
    """Sizes, memberships and parents all tell the same story."""
    counted = "SELECT cluster_id, count(*) AS size FROM memberships WHERE NOT is_second GROUP BY ALL"
    assert sorted(result.rows(counted)) == sorted(result.rows("SELECT cluster_id, size FROM clusters"))
    levels = result.rows("SELECT DISTINCT sum(size) FROM clusters WHERE kind = 'cluster' GROUP BY level")
    assert levels == result.rows("SELECT count(*) FROM items")
    assert not result.rows(
        "SELECT item_id, parent_id FROM memberships JOIN clusters USING (cluster_id) "
        "WHERE parent_id IS NOT NULL AND NOT is_second "
        "EXCEPT SELECT item_id, cluster_id FROM memberships WHERE NOT is_second"
    )
    assert result.value("SELECT count(*) = count(DISTINCT name) FROM clusters")


def test_clusters_are_named_described_and_profiled(run):
    table = orders()
    result = run(table)
    assert ari(table["mode"], clusters_of(result, table["ref"])) == 1
    assert_consistent(result)
    for row in result.frame("FROM clusters WHERE is_default").iter_rows(named=True):
        assert re.fullmatch(
            r"If .+, then it is in this cluster \(precision 100%, coverage 100%\)\.", row["description"]
        )
        assert clusters_of(result, row["typical"]) == [row["cluster_id"]] * 3
    heavy = result.rows(
        "SELECT inside, overall FROM cluster_profiles WHERE attribute = 'weight' AND cluster_id = $id",
        id=places(result)["R2"],
    )
    assert heavy == [pytest.approx((1000, 500), abs=15)]
    assert result.rows("SELECT count(*), max(abs(x)) <= 1, max(abs(y)) <= 1 FROM cluster_map") == [
        (240, True, True)
    ]
    assert last_changes(result) == ["cluster_born"] * 3


def test_precision_and_coverage_are_those_of_the_stated_rule_over_all_rows(run):
    random = np.random.default_rng(0)
    points = random.normal(size=(4000, 3)) + 3 * random.integers(2, size=(4000, 1))
    table = pl.DataFrame(points.round(3), ["a", "b", "c"]).with_columns(
        ref=pl.format("R{}", pl.int_range(4000))
    )
    result = run(table)
    for cluster_id, description, *stated in result.rows(
        "SELECT cluster_id, description, precision, coverage FROM clusters"
    ):
        rule = description[3 : description.index(", then")].replace("≥", ">=")
        member = (
            f"item_id IN (SELECT item_id FROM memberships WHERE cluster_id = {cluster_id} AND NOT is_second)"
        )
        measured = result.rows(
            f"SELECT count_if({rule} AND {member}) / count_if({rule}), "
            f"count_if({rule} AND {member}) / count_if({member}) FROM data.sample"
        )
        assert measured == [pytest.approx(tuple(stated))]


@pytest.mark.parametrize("count", [240, 3000])
def test_ids_and_names_last_and_births_and_ends_are_recorded(run, count):
    table = orders(count)
    first = run(table)
    named, before = first.rows(DEFAULT), places(first)

    grown = run(pl.concat([table, orders(3, first=9000)]))
    assert 3 <= grown.stages["cluster"].rows < count / 3
    assert last_changes(grown) == []

    born = run(pl.concat([table, orders(count // 12, ["ferry"], first=5000)]))
    ferry = places(born)["R5000"]
    assert last_changes(born) == ["cluster_born", "cluster_renamed"]
    outgrown = (before["R2"], "high weight, high distance")  # That is true of the ferries too.
    assert set(named) - set(born.rows(DEFAULT)) == {outgrown}
    assert places(born).items() >= before.items()
    assert_consistent(born)

    assert last_changes(run(table)) == ["cluster_dissolved"]
    again = run(pl.concat([table, orders(count // 12, ["ferry"], first=7000)]))
    assert places(again)["R7000"] > ferry
    assert again.rows("SELECT count(*) FROM cluster_sizes GROUP BY run_id ORDER BY run_id") == [
        (3,),
        (3,),
        (4,),
        (3,),
        (4,),
    ]


@pytest.mark.slow
def test_ids_outlast_a_forced_run_a_changed_row_and_a_wholly_new_export(run):
    table = orders()
    named = sorted(run(table).rows(DEFAULT))
    assert sorted(run(table, force=["cluster"]).rows(DEFAULT)) == named
    changed = run(pl.concat([table[2].with_columns(ref=pl.lit("R0")), table[1:]]))
    assert places(changed)["R0"] == places(changed)["R2"]
    assert last_changes(changed) == ["cluster_items_moved"]
    assert sorted(run(orders(first=1000)).rows(DEFAULT)) == named


def test_a_given_count_merges_and_splits(run):
    run(orders())
    assert "cluster_merged" in last_changes(merged := run(orders(), {"cluster.count": 2}))
    assert len(merged.rows(DEFAULT)) == 2
    assert "cluster_split" in last_changes(split := run(orders(), {"cluster.count": 3}))
    assert len(split.rows(DEFAULT)) == 3


def test_edits_apply_and_can_be_undone(run, workspace):
    table = orders()
    result = run(table)
    before, named = places(result), sorted(result.rows(DEFAULT))
    parcel, pallet, tanker = (before[f"R{row}"] for row in range(3))
    item_id = result.value("SELECT item_id FROM items WHERE name = 'R5'")
    for edit in (
        MergeClusters(cluster_id=pallet, into=parcel),
        RenameCluster(cluster_id=parcel, name="Dry goods"),
        MoveItem(item_id=item_id, cluster_id=pallet),
        MoveItem(item_id=10**9, cluster_id=tanker),
        MergeClusters(cluster_id=tanker, into=10**9),
    ):
        workspace.edits.add("sample", edit)
    result = run(pl.concat([table, orders(3, first=900)]))
    assert set(clusters_of(result, ("R0", "R1", "R5", "R901"))) == {parcel}
    assert dict(result.rows(DEFAULT)) == {parcel: "Dry goods", tanker: dict(named)[tanker]}
    assert_consistent(result)
    with workspace.results() as store:
        assert nearest_clusters(store, load_features(store))["name"][1] == "Dry goods"
        assert explain_item(store, "R5").placed_by == "edit"
    workspace.edits.delete_all("sample")
    result = run(table)
    assert (places(result), sorted(result.rows(DEFAULT))) == (before, named)


def test_a_merged_cluster_is_named_for_all_its_members_until_the_merge_is_undone(run, workspace):
    table = orders(kinds=("parcel", "pallet", "pallet", "tanker"))
    before = run(table)
    named, (parcel, pallet) = dict(before.rows(DEFAULT)), clusters_of(before, ("R0", "R1"))
    assert named[parcel] == "low weight, low distance"
    workspace.edits.add("sample", MergeClusters(cluster_id=pallet, into=parcel))
    assert "low" not in dict(run(table).rows(DEFAULT))[parcel]
    workspace.edits.delete_all("sample")
    assert dict(run(table).rows(DEFAULT)) == named


def test_each_cluster_has_the_targets_rate(run):
    result = run(orders(), {"target": "late"})
    counted = "SELECT cluster_id, avg((late = 'yes')::INT) FROM memberships NATURAL JOIN data.sample"
    rates = (
        "SELECT cluster_id, rate FROM cluster_outcomes WHERE outcome = 'yes' AND rate BETWEEN low AND high"
    )
    assert dict(result.rows(rates)) == pytest.approx(
        dict(result.rows(f"{counted} WHERE NOT is_second GROUP BY ALL"))
    )


def test_the_target_never_feeds_the_clusters(run):
    table = orders().with_columns(outcome=np.arange(240) % 2 * 1000)
    one = places(run(table, {"target": "outcome"}))
    result = run(table.with_columns(pl.col("outcome").shuffle(0)), force=["cluster"])
    assert places(result) == one
    assert not result.rows("FROM cluster_profiles WHERE attribute = 'outcome'")
    with pytest.raises(InputError, match="never feeds"):
        run(table, {"cluster.weight": "outcome"})


def test_a_name_goes_with_the_column_that_it_speaks_of(run):
    before = dict(run(orders()).rows(DEFAULT))
    assert any("weight" in name for name in before.values())
    assert dict(run(orders(), {"ignore": ["late"]}).rows(DEFAULT)) == before
    result = run(orders(), {"target": "weight"})
    after = dict(result.rows(DEFAULT))
    assert after.keys() == before.keys() and not any("weight" in name for name in after.values())
    assert "cluster_renamed" in last_changes(result)


def test_records_of_no_weight_form_no_cluster(run):
    table = orders().with_columns(worth=(pl.col("mode") != "pallet") * (1 + pl.int_range(240) % 5))
    assert len(run(table, {"cluster.weight": "worth"}).rows(DEFAULT)) == 2


def test_the_genetic_method_can_be_chosen(run):
    table = orders(60)
    result = run(table, {"cluster.method": "genetic", "cluster.count": 2})
    assert len(result.rows(DEFAULT)) == 2
    assert_consistent(result)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"cluster.count": 50}, "only 30 items"),
        ({"cluster.weight": "mode"}, "does not hold weights"),
        ({"cluster.weight": "wieght"}, "Did you mean 'weight'"),
        ({"cluster.column_weights": {"distanse": 2}}, "Did you mean 'distance'"),
    ],
)
def test_bad_settings_are_refused(run, settings, message):
    with pytest.raises(InputError, match=message):
        run(orders(30), settings)


def test_awkward_column_names_and_dates(run, kinfold):
    table = orders().with_columns(
        day=pl.date(2024, 1 + pl.int_range(240) % 3 * 4, 1 + pl.int_range(240) % 20)
    )
    table.columns = ["ref", "^w.*$", "*", "row", 'it\'s "value"', "term"]
    assert len(run(table).rows(DEFAULT)) == 3
    code, output, _ = kinfold("explain", "R1")
    assert code == 0
    assert "^w.*$" in output
    assert "median 2024-05-1" in output


def test_one_row_and_then_many(run):
    assert run(orders(1)).rows("SELECT size, name FROM clusters") == [(1, "all items")]
    result = run(orders())
    assert len(result.rows(DEFAULT)) == 3
    assert "all items" not in dict(result.rows(DEFAULT)).values()


def test_explain_shows_the_offers(run, kinfold):
    result = run(orders())
    code, output, _ = kinfold("explain", "r1")
    assert code == 0
    assert output.startswith(f"R1 is in cluster {places(result)['R1']} (")
    assert (output.count("  accepted"), output.count("not asked")) == (1, 2)
    code, _, errors = kinfold("explain", "R99999")
    assert code == 2
    assert "There is no item 'R99999'" in errors


def test_free_text_clusters(run):
    random = np.random.default_rng(0)
    shelves = ["flour sugar butter yeast eggs cocoa", "nails hammer glue paint screws brush"]
    baskets = [random.choice(shelves[row % 2].split(), 4, replace=False) for row in range(200)]
    notes = [
        f"The customer asked about {' and '.join(basket)} on call {row}" for row, basket in enumerate(baskets)
    ]
    result = run(pl.DataFrame({"ref": [f"R{row}" for row in range(200)], "note": notes}))
    assert ari(np.arange(200) % 2, clusters_of(result, (f"R{row}" for row in range(200)))) == 1


def test_a_corrected_descriptor_moves_its_item(analyse, workspace, tmp_path):
    (path := tmp_path / "baskets.txt").write_text("milk,bread,butter\nsaw,nails,glue,tape\n" * 40 + "milk\n")
    before = places(result := analyse(path, {"ingest.kind": "baskets"}, until="cluster"))
    assert before["81"] == before["1"] != before["2"]
    item_id = result.value("SELECT item_id FROM items WHERE name = '81'")
    for term in ("milk", "saw", "nails"):
        workspace.edits.add("sample", SetDescriptorTerm(item_id=item_id, term=term, present=term != "milk"))
    assert places(analyse(path, until="cluster")) == before | {"81": before["2"]}


def test_a_changed_ontology_gives_the_clusters_of_a_forced_run(run, tmp_path):
    """Too few notes change to bring on a refit, and the old market has no weight for the new concept."""
    random, ships = np.random.default_rng(0), [f"mv{one}{two}" for one in "bcdfg" for two in "aeiou"]
    words = [
        ["pallet", "forklift", "warehouse", "dock", "ramp", "crate", "shelf", "crane"],
        ["invoice", "credit", "refund", "tax", "bill", "ledger", "cheque", "receipt"],
    ]
    notes = [
        f"The {' and the '.join(random.permutation(words[row % 2])[:4])} were seen." for row in range(300)
    ]
    notes += [f"The {words[row % 2][row % 5]} was on the {ship} as before." for row, ship in enumerate(ships)]
    table = pl.DataFrame({"note": notes}).with_row_index("ref")
    settings = {"describe.ontology": str(own := tmp_path / "own.yaml"), "ingest.types.note": "text"}
    own.write_text("concepts: {lorry: [truck]}")
    before = places(run(table, settings))
    own.write_text(f"concepts: {{lorry: [truck], vessel: [{', '.join(ships)}]}}")
    after, scores = places(result := run(table, settings)), "FROM assignments ORDER BY item_id"
    assert result.rows(scores) == run(table, settings, force=["cluster"]).rows(scores)
    assert after != before
    assert len({after[str(row)] for row in range(300, 325)} - {after["0"], after["1"]}) == 1


def test_baskets_cluster(analyse, tmp_path):
    random = np.random.default_rng(0)
    shelves = ["flour sugar butter yeast eggs cocoa oats", "nails hammer glue paint screws brush tape"]
    lines = [
        ",".join(random.choice(shelves[row % 2].split(), 3 + row % 3, replace=False)) for row in range(300)
    ]
    (path := tmp_path / "baskets.txt").write_text("\n".join(lines))
    result = analyse(path, until="cluster")
    assert ari(np.arange(300) % 2, clusters_of(result, map(str, range(1, 301)))) == 1


def test_a_forms_documents_share_a_cluster_until_one_is_moved(analyse, workspace, tmp_path):
    (folder := tmp_path / "contracts").mkdir()
    for contract in generate_contracts(36, words=300, forms=4):
        (path := folder / contract.name).parent.mkdir(exist_ok=True)
        path.write_text(contract.text)
    result = analyse(folder, until="cluster")
    assert_consistent(result)
    forms = result.rows("SELECT cluster_id, parent_id FROM clusters WHERE kind = 'form' ORDER BY 1")
    assert forms == result.rows(
        "SELECT DISTINCT form_id, cluster_id FROM assignments WHERE form_id > 0 ORDER BY 1"
    )
    assert len(forms) == 4

    form_id, home = forms[0]
    other_form, other = next(pair for pair in forms if pair[1] != home)
    one, two = (
        item
        for (item,) in result.rows("SELECT item_id FROM assignments WHERE form_id = $id LIMIT 2", id=form_id)
    )
    workspace.edits.add("sample", MoveItem(item_id=one, cluster_id=other))
    workspace.edits.add("sample", MoveItem(item_id=two, cluster_id=other_form))
    result = analyse(folder, until="cluster")
    moved = (
        "SELECT cluster_id, form_id FROM assignments WHERE placed_by = 'edit' ORDER BY form_id NULLS FIRST"
    )
    assert result.rows(moved) == [(other, None), (other, other_form)]
    assert_consistent(result)


def test_a_table_with_nothing_to_cluster_on_then_documents(analyse, run, kinfold, tmp_path):
    result = run(orders(20).select("ref", "late"), {"target": "late"})
    assert result.rows("SELECT size, name FROM clusters") == [(20, "all items")]
    assert kinfold("explain", "R3")[0] == 0
    (folder := tmp_path / "contracts").mkdir()
    for count, contract in enumerate(generate_contracts(3, words=200, forms=3), 1):
        (folder / f"{count}.txt").write_text(contract.text)
        result = analyse(folder, {"id": None, "target": None}, until="cluster")
        assert len(places(result)) == count
        assert_consistent(result)
    assert kinfold("explain", "2")[1].startswith("2.txt is in cluster")
