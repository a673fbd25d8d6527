import random
from datetime import date, timedelta

import pytest

from kinfold.ontology.values import find_values


def values(text):
    return [(text[start:end], found.type, found.value, found.unit) for start, end, found in find_values(text)]


@pytest.mark.parametrize(
    ("written", "value", "unit"),
    [
        ("$1,250.50", "1250.5", "USD"), ("€1.250,50", "1250.5", "EUR"), ("1.250,50 €", "1250.5", "EUR"),
        ("EUR 1 250 000", "1250000", "EUR"), ("€1.250", "1250", "EUR"), ("€1,250", "1250", "EUR"),
        ("12,50 EUR", "12.5", "EUR"), ("£1,250", "1250", "GBP"), ("$0.125", "0.125", "USD"),
        ("€0,125", "0.125", "EUR"), ("€0.125", "0.125", "EUR"), ("CHF 1'250.00", "1250", "CHF"),
        ("$1.5 million", "1500000", "USD"), ("£2m", "2000000", "GBP"),
        ("1,5 million euros", "1500000", "EUR"),
        ("C$500", "500", "CAD"), ("$500 CAD", "500", "CAD"), ("US $500", "500", "USD"),
        ("500,- €", "500", "EUR"),
        ("Two Hundred Fifty Thousand Dollars ($250,000.00)", "250000", "USD"),
        ("five hundred pounds", "500", "GBP"),
        ("one million, two hundred thousand euros", "1200000", "EUR"), ("$.50", "0.5", "USD"),
        ("£0", "0", "GBP"),
        ("₹12,50,000", "1250000", "INR"), ("$[***]", None, "USD"), ("£______", None, "GBP"),
        ("EUR 1\u00a0250,50", "1250.5", "EUR"), ("EUR\u00a0900", "900", "EUR"), ("250 zł", "250", "PLN"),
        ("$1 250", "1250", "USD"), ("EUR 2,5 Mio", "2500000", "EUR"),
    ],
)  # fmt: skip
def test_money(written, value, unit):
    assert values(f"It costs {written}, in all.") == [(written, "money", value, unit)]


@pytest.mark.parametrize(
    ("written", "type_", "value", "unit"),
    [
        ("thirty (30) days", "duration", "30", "day"), ("30 (thirty) days", "duration", "30", "day"),
        ("one hundred and eighty days", "duration", "180", "day"),
        ("twenty-four months", "duration", "24", "month"),
        ("five (5) business days", "duration", "5", "business day"), ("one-year", "duration", "1", "year"),
        ("third anniversary", "duration", "3", "year"), ("two and a half years", "duration", "2.5", "year"),
        ("[***] days", "duration", None, "day"), ("month-to-month", "duration", "1", "month"),
        ("ten percent (10%)", "percentage", "10", "%"), ("1,5 %", "percentage", "1.5", "%"),
        ("1.125%", "percentage", "1.125", "%"), ("five per cent", "percentage", "5", "%"),
        ("one and one-half percent (1-1/2%)", "percentage", "1.5", "%"),
        ("one-half of one percent", "percentage", "0.5", "%"),
        ("March 3, 2026", "date", "2026-03-03", None), ("3rd March 2026", "date", "2026-03-03", None),
        ("21st day of June, 1999", "date", "1999-06-21", None),
        ("ninth day of June, two thousand and twenty-one", "date", "2021-06-09", None),
        ("3rd day of May in the year of our Lord nineteen hundred ninety", "date", "1990-05-03", None),
        ("April twenty-first, twenty nineteen", "date", "2019-04-21", None),
        ("first day of May, in the year 2020", "date", "2020-05-01", None),
        ("first day of May 2020", "date", "2020-05-01", None),
        ("03.04.2026", "date", "2026-04-03", None), ("3. April 2026", "date", "2026-04-03", None),
        ("12/31/99", "date", "1999-12-31", None), ("31/12/2026", "date", "2026-12-31", None),
        ("2026-03-04", "date", "2026-03-04", None), ("Sept. 9, 2011", "date", "2011-09-09", None),
        ("1 August 2021", "date", "2021-08-01", None), ("May 2020", "date", "2020-05", None),
        ("___ day of June, 2020", "date", None, None), ("1. März 2024", "date", "2024-03-01", None),
        ("15 janvier 2024", "date", "2024-01-15", None),
    ],
)  # fmt: skip
def test_durations_percentages_and_dates(written, type_, value, unit):
    assert values(f"Say {written} here.") == [(written, type_, value, unit)]


@pytest.mark.parametrize(
    "text",
    [
        "Section 1.2.10",
        "the 2019 calendar year",
        "try 500 times",
        "February 30, 2020",
        "someone days later",
        "$" + "9" * 400,
        "a load of 500 pounds weight",
    ],
)
def test_what_is_no_value(text):
    assert values(text) == []


def test_neighbouring_numbers_stay_apart():
    assert [value for _, _, value, _ in values("two one-year terms, or between one and two years")] == [
        "1",
        "2",
    ]
    assert [value for _, _, value, _ in values("Section 4 $500 and row 7 €20")] == ["500", "20"]


def test_random_sums_and_dates_are_read_back():
    draw = random.Random(1)
    for _ in range(200):
        cents, day = (
            draw.randrange(1, 10 ** draw.randint(3, 11)),
            date(1990, 1, 1) + timedelta(draw.randrange(20_000)),
        )
        english = f"{cents / 100:,.2f}"
        continental = english.translate(str.maketrans(",.", ".,"))
        found = values(f"£{english} or {continental} € on {day:%d %B %Y}, {day:%b %d, %Y} or {day:%d.%m.%Y}.")
        assert [round(float(value) * 100) for _, _, value, _ in found[:2]] == [cents] * 2
        assert [value for _, _, value, _ in found[2:]] == [day.isoformat()] * 3
