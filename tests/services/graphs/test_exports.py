import re
from functools import cache
from xml.etree import ElementTree

import duckdb
import numpy as np
import polars as pl
import pytest

from kinfold.engines import DecisionGraphClassifier
from kinfold.engines.graph.model import (
    CounterTest,
    Ending,
    Graph,
    GraphAttribute,
    GraphNode,
    Sign,
    SplitCondition,
)
from kinfold.engines.graph.paths import decide
from kinfold.engines.graph.picture import to_svg
from kinfold.engines.graph.risks import risk_tables
from kinfold.engines.graph.text import to_text
from kinfold.services.graph_sql import to_sql
from tests.engines.graph.examples import awkward, beats, plain_trail

CASES = [300, 900, 2500, 4000, "series", "many classes"]

BY_HAND = Graph(
    classes=("ill", "well"),
    attributes=(
        GraphAttribute("age", "number", has_missing=True),
        GraphAttribute("ward", "category", ("east", "west", "south")),
    ),
    counters=((Sign(SplitCondition(0, 70.0), True, 2), Sign(SplitCondition(1, among=("east",)), False, 1)),),
    nodes=(
        GraphNode(SplitCondition(0, 30.0, if_missing=True), 1, 2),
        GraphNode(SplitCondition(0, 50.0), 2, ~0),
        GraphNode(CounterTest(0, 2), ~1, ~2),
    ),
    endings=(
        Ending(1, (1, 9), ((0.1, 0.9),)),
        Ending(0, (6, 2), ((0.75, 0.25),) * 4),
        Ending(1, (0, 5), ((0.0, 1.0),) * 4),
    ),
)


@cache
def fitted(case):
    """A model, and new rows for it."""
    if case == "series":
        new = beats(200, seed=1)[0]
        gaps = pl.DataFrame([column.clone().scatter([at, 2 * at], None) for at, column in enumerate(new)])
        return DecisionGraphClassifier(series="t0:t59", random_state=0).fit(*beats(80)), gaps
    if case == "many classes":
        rows = pl.DataFrame(np.random.default_rng(0).integers(0, 7, (2500, 2)))
        return DecisionGraphClassifier(effort=0.1, random_state=0).fit(rows, rows.to_numpy() @ [7, 1]), rows[
            :300
        ]
    return DecisionGraphClassifier(random_state=0).fit(*awkward(case, seed=case)), awkward(400, seed=1)[0]


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("case", CASES)
def test_the_kernel_the_paths_and_the_sql_agree_with_a_plain_walk(case):
    model, rows = fitted(case)
    graph = Graph.from_json(model.graph_.to_json())
    trails = [plain_trail(graph, record) for record in rows.to_dicts()]
    expected = [graph.classes[graph.endings[~trail[-1]].label] for trail in trails]
    numbers, paths = decide(graph, rows)
    assert graph == model.graph_
    assert len(set(expected)) > 1
    assert model.predict(rows).astype(str).tolist() == expected
    assert paths["trail"].gather(numbers).to_list() == trails
    assert (
        paths["probability"].gather(numbers).to_list()
        == model.predict_proba(rows)[range(len(rows)), paths["label"].gather(numbers)].tolist()
    )
    with duckdb.connect() as connection:
        connection.register("given", rows.with_row_index("n"))
        found = connection.sql(to_sql(graph, "FROM given", ["n"])).fetchall()
    assert [predicted for _, predicted in sorted(found)] == expected


@pytest.mark.parametrize("case", CASES)
def test_a_record_has_the_same_path_alone_as_among_others(case):
    model, rows = fitted(case)
    assert [model.explain(rows[[row]])[0] for row in range(30)] == model.explain(rows)[:30]


@pytest.mark.parametrize("case", CASES)
def test_a_shown_graph_has_no_idle_test(case):
    graph = fitted(case)[0].graph_
    for node in graph.nodes:
        assert max(node.yes, node.no) >= 0 or graph.endings[~node.yes].label != graph.endings[~node.no].label
    assert all(sum(ending.counts) for ending in graph.endings)
    assert all(len(signs) > 1 for signs in graph.counters)


def test_text_and_paths_read_as_written():
    assert BY_HAND.size == 5
    assert to_text(BY_HAND).splitlines() == [
        "score starts at 0:",
        "  +2 if age ≥ 70",
        "  +1 if ward is not east",
        "",
        "step 1:",
        "  if age ≥ 30 or missing:",
        "    if age < 50 or missing: well (90% of 10 training rows)",
        "    else: go to step 2",
        "  else: go to step 2",
        "",
        "step 2:",
        "  if score ≥ 2: ill (75% of 8 training rows)",
        "  else: well (100% of 5 training rows)",
    ]
    numbers, paths = decide(BY_HAND, pl.DataFrame({"age": [75, 20, 40], "ward": ["west", "east", None]}))
    assert paths["path"].gather(numbers).to_list() == [
        "age ≥ 50; score is 3 (at least 2): age ≥ 70 (+2), ward is not east (+1)",
        "age < 30; score is 0 (under 2): no points from age or ward",
        "age ≥ 30; age < 50",
    ]


def test_a_risk_table_has_the_totals_that_can_occur():
    (table,) = risk_tables(BY_HAND)
    assert table.risks == [("0 to 1", 0.0, "well"), ("2 to 3", 0.75, "ill")]


def test_a_value_or_column_is_not_taken_for_the_graphs_own_words():
    rows = pl.DataFrame({"account": ["no checking", "low", "high"] * 30})
    model = DecisionGraphClassifier(random_state=0, effort=0.2).fit(rows, ["good", "bad", "bad"] * 30)
    assert list(model.explain(rows[:2])) == ["account is “no checking”", "account is not “no checking”"]
    renamed = Graph.from_json(BY_HAND.to_json().replace('"age"', '"score"'))
    assert "if total score ≥ 2" in to_text(renamed)


def test_the_picture_lights_one_trail():
    svg = to_svg(BY_HAND, [0, 2, ~1])
    lit = re.findall(r'class="\w+ lit">\s*<title>(.*?)</title>', svg.replace("&#45;&gt;", ">"))
    assert sorted(lit) == ["ending1", "node0", "node0>node2", "node2", "node2>ending1"]
    assert "+2 if age ≥ 70" in texts(svg)


@pytest.mark.parametrize("name", ["<script>x</script>", "a &amp; b", "back\\N\\", 'say "hi"', "<b>", "{a|b}"])
def test_a_name_stays_text_in_the_picture(name):
    graph = Graph((name,), (), (), (), (Ending(0, (3,), ((1.0,),)),))
    assert texts(to_svg(graph, title=name)).count(name) == 2


def test_the_picture_shows_a_cycle():
    svg = to_svg(fitted("series")[0].graph_)
    assert re.search(r"<title>(walk\d)&#45;&gt;\1</title>", svg)
