"""Questions about whole groups of rows, against Polars."""

import polars as pl
import pytest
from polars import col

from kinfold.services.ask import Facilitator
from tests.services.ask.samples import analysed, shipments

TABLE = shipments().with_columns(
    carrier=pl.format(
        "Haulier {}",
        (col("weight_kg") // 300)
        .cast(pl.String)
        .replace_strict(dict(zip("0123456789", "KLMNOPQRST", strict=True))),
    ),
    origin=col("origin").replace("York", "Hull"),
    order_id=pl.format("O{}", pl.int_range(pl.len()) // 3),
)
LATE = col("outcome") == "late"


@pytest.fixture(scope="module")
def asker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("groups")
    TABLE.write_csv(folder / "shipments.csv")
    return Facilitator(analysed(folder, folder / "shipments.csv", {"id": "ref"}, "describe"))


def carriers(kept):
    return TABLE.group_by("carrier").agg(kept=kept).filter("kept").select("carrier")


def by(group, value):
    return TABLE.group_by(group).agg(value)


PALLETS = by("carrier", col("pallets").sum())
ORDERS = by("order_id", col("weight_kg").sum())
ANSWERS = {
    "What is the average weight per order?": ORDERS.select(col("weight_kg").mean()),
    "How many orders weigh more than 5000 kg in total?": ORDERS.select((col("weight_kg") > 5000).sum()),
    "How many carriers have more than 24 rows?": carriers(pl.len() > 24).select(pl.len()),
    "How many unique order IDs are there?": ORDERS.select(pl.len()),
    "Number of distinct carriers per grade": by("grade", col("carrier").n_unique()),
    "What is the 90th percentile of weight?": TABLE.select(col("weight_kg").quantile(0.9, "linear")),
    "What is the variance of weight?": TABLE.select(col("weight_kg").var()),
    "How many rows had their freight cost measured?": TABLE.select(col("FreightCost").count()),
    "How many rows did not have freight cost measured?": TABLE.select(col("FreightCost").null_count()),
    "Average freight cost, ignoring missing values": TABLE.select(col("FreightCost").mean()),
    "How many rows have a high freight cost (over 500)?": TABLE.select((col("FreightCost") > 500).sum()),
    "How many rows have pallets in the range 2 to 4?": TABLE.select(col("pallets").is_between(2, 4).sum()),
    "How many rows are negative for fragile?": TABLE.filter(fragile="No").select(pl.len()),
    "Total kg sent to York": TABLE.filter(destination="York").select(col("weight_kg").sum()),
    "How many rows were flagged as fragile?": TABLE.filter(fragile="Yes").select(pl.len()),
    "How many rows have a cost of freight over 500?": TABLE.select((col("FreightCost") > 500).sum()),
    "Which carriers have more than 24 shipments?": carriers(pl.len() > 24),
    "Which carriers have an average weight above 1500?": carriers(col("weight_kg").mean() > 1500),
    "Which carriers have total pallets under 150?": carriers(col("pallets").sum() < 150),
    "Which carriers have no late shipments?": carriers(~LATE.any()),
    "Which carriers are never late?": carriers(~LATE.any()),
    "Which carriers have shipments that are not late?": carriers(~LATE.all()),
    "Which carrier carries the most pallets?": PALLETS,
    "Top 2 carriers by total pallets": PALLETS.top_k(2, by="pallets"),
    "How many pallets does each carrier carry?": PALLETS,
    "How much weight is late?": TABLE.filter(LATE).select(col("weight_kg").sum()),
    "What share of the total weight is late?": TABLE.select(
        100 * col("weight_kg").filter(LATE).sum() / col("weight_kg").sum()
    ),
    "Of those with grade A, what share are late?": TABLE.filter(grade="A").select(100 * LATE.mean()),
    "How often are grade A shipments late?": TABLE.filter(grade="A").select(100 * LATE.mean()),
    "What is the percentage of shipments by grade?": by("grade", 100 * pl.len() / TABLE.height),
    "What is the weight range?": TABLE.select(col("weight_kg").max().alias("a"), col("weight_kg").min()),
    "What is the heaviest shipment?": TABLE.top_k(1, by="weight_kg").select("ref"),
    "How many shipments per month?": by(col("shipped").dt.strftime("%Y-%m"), pl.len()),
    "How many shipments by shipped?": by("shipped", pl.len()),
    "How many different orders are there?": TABLE.select(col("order_id").n_unique()),
    "How many orders are late?": TABLE.filter(LATE).select(col("order_id").n_unique()),
    "How many go to Hull?": pl.DataFrame({"rows": [0]}),
    "How many are not from Leeds or York?": TABLE.select((col("origin") != "Leeds").sum()),
}


@pytest.mark.parametrize("question", ANSWERS)
def test_answers_of_groups(asker, question):
    answer, wanted = asker.ask(question), ANSWERS[question]
    assert answer.doubts == ()
    given = sorted(row[: wanted.width] for row in answer.rows)
    assert given == [pytest.approx(row) for row in sorted(wanted.rows())], answer.understood


@pytest.mark.parametrize(
    "question",
    [
        "What is the average weight of the shipments with the highest pallets?",
        "What is the average weight per pallet?",
        "How many rows were delivered?",
        "How many rows have a high freight cost?",
        "How many rows are there, ignoring missing values?",
        "How many rows were delivered in 2024?",
        "How many orders weigh more than 500 kg?",
        "What is the weight by carrier?",
        "Which carriers go to both Leeds and York?",
        "Which carrier has the highest weight?",
        "What is the average weight of an order?",
        "Top 2 carriers by pallets",
        "How many are late and how many are fragile?",
        "Which carriers have all late shipments?",
        "How many are late and fragile or insured?",
    ],
)
def test_what_could_mean_something_else_gets_no_answer(asker, question):
    assert not asker.ask(question).understood
