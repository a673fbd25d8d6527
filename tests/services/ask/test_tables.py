import random
from datetime import date

import duckdb
import polars as pl
import pytest
from polars import col

from kinfold.core.errors import InputError
from kinfold.services.ask import Facilitator
from kinfold.services.ask.queries.names import KnownColumn, column_values
from kinfold.storage import Store
from kinfold.storage.query import user_query
from tests.services.ask.samples import analysed, shipments

TABLE = shipments()
LEEDS, FRAGILE, LATE = col("origin") == "Leeds", col("fragile") == "Yes", col("outcome") == "late"


@pytest.fixture(scope="module")
def asker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    TABLE.write_csv(folder / "shipments.csv")
    return Facilitator(
        analysed(folder, folder / "shipments.csv", {"id": "ref", "target": "outcome"}, "describe")
    )


SELECTIONS = {
    "go from Leeds to King's Lynn": LEEDS & (col("destination") == "King's Lynn"),
    "have origin St. Ives or York": col("origin").is_in(["St. Ives", "York"]),
    "are not from Leeds": ~LEEDS,
    "are neither fragile nor insured": ~FRAGILE & (col("insured") == 0),
    "aren't fragile or insured": ~FRAGILE & (col("insured") == 0),
    "are not fragile or are insured": ~FRAGILE | (col("insured") == 1),
    "are fragile or insured": FRAGILE | (col("insured") == 1),
    "are fragile, not insured": FRAGILE & (col("insured") == 0),
    "are non-fragile & late": ~FRAGILE & LATE,
    "have fragile = no": ~FRAGILE,
    "have fragile No and insured yes": ~FRAGILE & (col("insured") == 1),
    "have insured = 0": col("insured") == 0,
    "have more than 5 pallets": col("pallets") > 5,
    "have no more than five pallets": col("pallets") <= 5,
    "have 10 pallets or more": col("pallets") >= 10,
    "have 10 or more pallets": col("pallets") >= 10,
    "have 3-6 pallets": col("pallets").is_between(3, 6),
    "have 3 or 6 pallets": col("pallets").is_in([3, 6]),
    "have pallets>=4 and weight<1,000": (col("pallets") >= 4) & (col("weight_kg") < 1000),
    "have pallets != 4": col("pallets") != 4,
    "have pallets over 2 and under 6": col("pallets").is_between(3, 5),
    "have pallets under 2 or over 10": (col("pallets") < 2) | (col("pallets") > 10),
    "are fragile, insured or late": FRAGILE | (col("insured") == 1) | LATE,
    "went to York in 2024": (col("destination") == "York") & (col("shipped").dt.year() == 2024),
    "have pallets above -1": col("pallets") > -1,
    "weigh over 1.5 tonnes": col("weight_kg") > 1500,
    "are under 500kg": col("weight_kg") < 500,
    "have a freight cost between $100 and $250.50": col("FreightCost").is_between(100, 250.5),
    "have FreightCost not above 100": col("FreightCost") <= 100,
    "are missing the freight cost": col("FreightCost").is_null(),
    "have a grade A": col("grade") == "A",
    "are grade B or C": col("grade") != "A",
    "use the standard service": col("service") == "Standard",
    "use two day service": col("service") == "Two day",
    "are not both fragile and late": ~(FRAGILE & LATE),
    "have above average weight": col("weight_kg") > col("weight_kg").mean(),
    "have pallets below the median": col("pallets") < col("pallets").median(),
    "were shipped in 2025": col("shipped").dt.year() == 2025,
    "were shipped before the year 2025": col("shipped").dt.year() == 2024,
    "were shipped after March 2025": col("shipped") > date(2025, 3, 31),
    "were shipped since March 2025": col("shipped") >= date(2025, 3, 1),
    "were shipped before 2024-02-15": col("shipped") < date(2024, 2, 15),
    "were shipped in Q2 2024": col("shipped").is_between(date(2024, 4, 1), date(2024, 6, 30)),
    'are "x\'; --"': col('it\'s "odd" $dataset') != "plain",
}


@pytest.mark.parametrize("words", SELECTIONS)
def test_selects_the_right_rows(asker, words):
    wanted = TABLE.filter(SELECTIONS[words])["ref"].to_list()
    answer = asker.ask(f"Which shipments {words}?")
    assert ([row[0] for row in answer.rows], answer.doubts) == (wanted, ()), answer.understood
    assert asker.ask(f"How many {words}?").rows == ((len(wanted),),)
    with user_query(asker.workspace, answer.sql) as again:
        assert tuple(again.fetchall()) == answer.rows


def by(group, value):
    return TABLE.group_by(group).agg(value).rows()


FIGURES = {
    "What is the average weight of fragile shipments?": TABLE.filter(FRAGILE)
    .select(col("weight_kg").mean())
    .rows(),
    "Total pallets from Leeds": TABLE.filter(LEEDS).select(col("pallets").sum()).rows(),
    "What is the highest freight cost?": TABLE.select(col("FreightCost").max()).rows(),
    "Min and max weight": TABLE.select(col("weight_kg").min().alias("a"), col("weight_kg").max()).rows(),
    "Median pallets per grade": by("grade", col("pallets").median()),
    "How many shipments by origin and grade?": by(["origin", "grade"], pl.len()),
    "How many shipments per year?": by(col("shipped").dt.year(), pl.len()),
    "What share of fragile shipments are late?": TABLE.filter(FRAGILE).select(100 * LATE.mean()).rows(),
    "What percentage are fragile and late?": TABLE.select(100 * (LATE & FRAGILE).mean()).rows(),
    "Among fragile shipments, what percent are late?": TABLE.filter(FRAGILE).select(100 * LATE.mean()).rows(),
    "Late rate by origin": by("origin", 100 * LATE.mean()),
    "Which service has the highest average weight?": by("service", col("weight_kg").mean()),
    "Which shipment has the highest weight?": TABLE.top_k(1, by="weight_kg")
    .select("ref", "weight_kg")
    .rows(),
    "The 3 shipments with the lowest freight cost": TABLE.drop_nulls()
    .bottom_k(3, by="FreightCost")
    .select("ref")
    .rows(),
    "What is the weight of the shipment with the highest freight cost?": TABLE.top_k(1, by="FreightCost")
    .select("ref", "FreightCost", "weight_kg")
    .rows(),
    "Average weight of shipments with and without fragile": by(
        pl.format("fragile is {}", "fragile"), col("weight_kg").mean()
    ),
    "Are fragile shipments more likely to be late?": by(
        pl.format("fragile is {}", "fragile"), 100 * LATE.mean()
    ),
    "The late rate by grade": by("grade", 100 * LATE.mean()),
    "What share of late shipments are in each grade?": TABLE.filter(LATE)
    .group_by("grade")
    .agg(100 * pl.len() / TABLE.filter(LATE).height)
    .rows(),
    "Correlation between weight and pallets": TABLE.select(pl.corr("weight_kg", "pallets")).rows(),
    "How many different pallets are there?": by("pallets", pl.len()),
    "What is the standard deviation of weight?": TABLE.select(col("weight_kg").std()).rows(),
    "Are all fragile shipments late?": TABLE.filter(FRAGILE).select(100 * LATE.mean()).rows(),
    "Which origin has the most fragile shipments?": by("origin", FRAGILE.sum()),
    "What is the grade of S-17?": TABLE[16].select("ref", "grade").rows(),
}


@pytest.mark.parametrize("question", FIGURES)
def test_figures(asker, question):
    answer, wanted = asker.ask(question), sorted(FIGURES[question])
    assert not answer.doubts and len(answer.rows) == len(wanted), answer
    for row, right in zip(sorted(answer.rows), wanted, strict=True):
        assert row[: len(right)] == pytest.approx(right)


@pytest.mark.parametrize(
    "question, unread",
    [
        ("How many fragile shipments are not profitable?", "profitable"),
        ("How many fragile shipments have a height over 3?", "height"),
        ("How many shipments exploded?", "exploded"),
        ("How many have weight or pallets under 5?", "weight"),
        ("Show row 9999", "row 9999"),
        ("How many of the 10 shipments with the highest weight are fragile?", "highest"),
        ("Which have the lowest weight and highest pallets?", "highest"),
        ("Who has the lowest weight in each grade?", "lowest"),
        ("Which shipments will be late?", "will"),
        ("How many are only fragile?", "only"),
        ("Are few of the fragile late?", "few"),
        ("Which shipments have about 5 pallets?", "5"),
        ("Who won the cup?", "won"),
    ],
)
def test_a_word_that_is_not_accounted_for_stops_the_answer(asker, question, unread):
    answer = asker.ask(question)
    assert (answer.specialist, answer.rows, answer.sql) == (None, (), None), answer.understood
    assert unread in answer.unread and (answer.readings or answer.suggestions)


@pytest.mark.parametrize(
    "question, first, second",
    [
        ("How many shipments in Leeds?", "origin is Leeds", "destination is Leeds"),
        ("How many are not fragile and insured?", "insured is 1", "insured is 0"),
        ("How many were shipped after 03/04/2025?", "2025-04-03", "2025-03-04"),
        ("What is the weight by grade?", "average", "total"),
        ("How many are fragle?", "fragile is Yes", "leaving out “fragle”"),
    ],
)
def test_what_can_be_read_in_two_ways_is_offered_in_both(asker, question, first, second):
    answer = asker.ask(question)
    offered = [reading.understood for reading in answer.readings]
    assert not answer.rows and all(any(words in one for one in offered) for words in (first, second)), offered


@pytest.mark.parametrize("seed", range(3))
def test_no_strange_word_is_passed_over(asker, seed):
    chance = random.Random(seed)
    for question in chance.sample([*FIGURES, *(f"Which shipments {words}?" for words in SELECTIONS)], 12):
        words = question.rstrip("?").split()
        words.insert(chance.randrange(1, len(words) + 1), chance.choice(["rarely", "urgent", "almost"]))
        assert asker.ask(" ".join(words)).specialist is None, words


def test_answers_are_sentences_with_rounded_figures(asker):
    mean = TABLE.filter(FRAGILE)["weight_kg"].mean()
    assert asker.ask("Average weight of fragile shipments").text.endswith(f"average weight_kg is {mean:.2f}.")


def test_the_router_learns_from_chosen_readings(tmp_path):
    TABLE.write_csv(tmp_path / "shipments.csv")
    asker = Facilitator(analysed(tmp_path, tmp_path / "shipments.csv", {"id": "ref"}, "describe"))

    def choose(question, words):
        offered = [reading.understood for reading in asker.ask(question).readings]
        return asker.choose(question, next(one for one in offered if words in one))

    # What a word means is learned at once, and holds for other questions.
    assert choose("How many are fragle?", "fragile is Yes").rows == ((TABLE.filter(FRAGILE).height,),)
    later = Facilitator(asker.workspace).ask("Which fragle shipments are late?")
    assert later.total == TABLE.filter(FRAGILE & LATE).height and "chose before" in later.notes[0]
    # A word with two fair meanings needs two choices.
    assert choose("How many shipments in Leeds?", "origin").rows == ((TABLE.filter(LEEDS).height,),)
    assert asker.ask("How many late shipments in Leeds?").specialist is None
    choose("How many late shipments in Leeds?", "origin")
    third = asker.ask("How many fragile shipments in Leeds?")
    assert third.rows == ((TABLE.filter(LEEDS & FRAGILE).height,),)
    assert "destination is Leeds" in third.readings[0].understood
    # Leaving a word out holds for that question alone.
    assert choose("How many urgent shipments are late?", "leaving out").rows == (
        (TABLE.filter(LATE).height,),
    )
    assert asker.ask("How many urgent shipments are fragile?").specialist is None
    asker.undo_feedback("How many are fragle?")
    assert asker.ask("Which fragle shipments are late?").specialist is None
    with pytest.raises(InputError, match="0 readings"):
        asker.choose("How many are fragile?", 1)


def test_a_word_like_monthly_is_no_unit(tmp_path):
    pl.DataFrame({"MonthlyFee": [3, 9, 30], "stay": [1, 8, 9]}).write_csv(tmp_path / "fees.csv")
    asker = Facilitator(analysed(tmp_path, tmp_path / "fees.csv", until="describe"))
    assert asker.ask("How many rows have been here under 6 months?").specialist is None


def test_a_table_of_patients(tmp_path):
    rows = {"patient": list("aabbcd"), "age": [30, 31, 50, 51, 70, 80], "smoking": [1, 1, 0, 0, 1, 0]}
    rows |= {"TotalFees": [9, 8, 7, 6, 5, 4], "MonthlyFees": [2, 3, 2, 3, 4, 5]}
    pl.DataFrame(rows).write_csv(tmp_path / "visits.csv")
    asker = Facilitator(analysed(tmp_path, tmp_path / "visits.csv", until="describe"))
    assert asker.ask("What share of rows are smokers?").rows == ((50, 3, 6),)
    assert asker.ask("Does the oldest row smoke?").text.endswith("For row 6, smoking is 0.")
    bands = asker.ask("Smoking rate for monthly fees under 3, 3 to 4, and over 4")
    assert "age" not in bands.understood and sorted(row[-1] for row in bands.rows) == [1, 2, 3]
    assert asker.ask("Rows by age decade").rows == ((30, 2), (50, 2), (70, 1), (80, 1))
    assert asker.ask("I'm writing a paper. How many smoke?").rows == ((3,),)
    assert asker.ask("I'm only after the frail. How many smoke?").specialist is None
    assert asker.ask("How many patients are there?").rows == ((4,),)
    assert asker.ask("How many smokers are over 40 years old?").rows == ((1,),)
    assert asker.ask("What is the total of monthly fees?").rows == ((19, 6),)
    assert asker.ask("What share of patients are smokers?").specialist is None
    assert asker.ask("How many smokers are there within 30 days?").specialist is None
    assert asker.ask("How many smokers are there within 5 years?").specialist is None


def test_empty_cells_are_named(asker):
    assert "leaves out 6 rows" in asker.ask("How many have a freight cost over 1?").notes[0]


def test_any_jumble_is_answered_or_declined(asker):
    words = " ".join(
        [*SELECTIONS, *FIGURES, "top 0 99999999999999999999999 % ( ) ' 😀 row 0 0000-00-00"]
    ).split()
    chance = random.Random(1)
    for _ in range(120):
        answer = asker.ask(
            "so " + " ".join(chance.choices(words, k=chance.randint(1, 9))), specialist="records"
        )
        assert bool(answer.specialist) == bool(answer.sql), answer.question
    assert asker.ask("how many " + "are fragile and late and " * 39).specialist is None


def test_the_values_of_a_wide_table_are_read():
    store, names = Store(duckdb.connect(), "wide"), [f"gene {number}" for number in range(1100)]
    wide = pl.DataFrame({name: [name, None, "low"] for name in names})
    store.execute("CREATE SCHEMA data; CREATE TABLE data.wide AS FROM given", given=wide)
    values = column_values(store, [KnownColumn(name, "category", "feature") for name in names])
    assert values == {name: [name, "low"] for name in names}


def test_baskets(tmp_path):
    baskets = [
        "whole milk,bread",
        "whole milk,eggs",
        "bread,eggs,jam",
        "whole milk,bread,jam",
        "whole milk",
    ] * 8
    (tmp_path / "baskets.txt").write_text("\n".join(baskets))
    asker = Facilitator(
        analysed(tmp_path, tmp_path / "baskets.txt", {"ingest.kind": "baskets"}, until="describe")
    )
    assert asker.ask("How many baskets have milk and bread?").rows == ((16,),)
    assert asker.ask("How many baskets contain eggs or jam but no bread?").rows == ((8,),)
    assert asker.ask("What is the most popular product?").rows[0] == ("whole milk", 32)


def test_a_value_spelt_like_its_column_and_a_code_among_many(tmp_path):
    rows = {"late": ["late", "on time", "on time"] * 4000, "carrier": ["Ajax", "Bolt"] * 6000}
    pl.DataFrame(rows | {"parcel": [f"PX-{number // 2}" for number in range(12000)]}).write_csv(
        tmp_path / "a.csv"
    )
    asker = Facilitator(analysed(tmp_path, tmp_path / "a.csv", until="describe"))
    assert asker.ask("How many are late?").rows == ((4000,),)
    assert [round(row[1]) for row in asker.ask("The late rate by carrier").rows] == [33, 33]
    assert [row[0] for row in asker.ask("Show PX-17").rows] == ["35", "36"]
