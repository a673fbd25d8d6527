import random
from itertools import chain

import pytest

from tests.sources.tables.makers import WRITERS, values

HEADER = ["order", "region", "pallets", "amount"]


def groups(seed):
    generator = random.Random(seed)
    return {
        region: [
            [f"K{place}{n}", region, generator.randint(1, 30), round(generator.uniform(-90, 400), 2)]
            for n in range(generator.choice([1, 3, 4, 9]) if place else 5)
        ]
        for place, region in enumerate(["North", "South", "East", "West"])
    }


def sums(rows):
    return [round(sum(row[n] for row in rows), 2) for n in (2, 3)]


def clean(parts):
    return dict(zip(HEADER, map(list, zip(*[*chain(*parts.values())], strict=True)), strict=True))


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize("is_above", [False, True])
@pytest.mark.parametrize(
    "label",
    [
        (None, "{} Total"),
        ("Subtotal", None),
        ("Total {}", None),
        ("Summe", "{}"),
        ("{} Ergebnis", "{}"),
        (None, "{}"),
        (None, None),
    ],
)
def test_subtotals_are_left_out(read, name, is_above, label):
    for seed in range(3):
        parts, rows = groups(seed), [HEADER]
        for region, records in parts.items():
            total = [[*(cell and cell.format(region) for cell in label), *sums(records)]]
            rows += total + records if is_above else records + total
        rows.append(["Grand Total", None, *sums([*chain(*parts.values())])])
        found = read(WRITERS[name](rows), name)
        assert values(found) == clean(parts)
        assert "of totals" in found.notes
    assert len(read(None, name, footer_rows=0)["amount"].values) == len(rows) - 1


def test_subtotals_of_rounded_amounts_with_a_decimal_comma(read):
    text = "day;cost\n" + "".join(
        f"a{n};1.000,33\nb{n};2.000,33\nWeek {n} total;3.000,67\n" for n in range(3)
    )
    assert values(read(text))["cost"] == [1000.33, 2000.33] * 3


def test_a_block_of_statistics_is_left_out(read):
    text = "name,kg\nAnn,1\nBob,2\nCy,6\n"
    assert values(read(text + "Mean,3\nMin,1\nMax,6\n"))["kg"] == [1, 2, 6]
    assert values(read(text + "Average,3\n"))["kg"] == [1, 2, 6]
    assert values(read(text + "Max,6\n"))["kg"] == [1, 2, 6, 6]


@pytest.mark.parametrize("word", ["Total", "Total Energies", "Bilirubin, total", "Average", None])
@pytest.mark.parametrize("seed", range(6))
def test_records_that_only_sound_like_totals_stay(read, word, seed):
    generator = random.Random(seed)
    rows = [
        [
            f"K{n}",
            generator.choice([word, "Shell", "Esso", "Aral"]),
            generator.randint(1, 4),
            generator.randint(1, 3),
        ][: 3 + seed % 2]
        for n in range(generator.choice([30, 300]))
    ]
    found = read(WRITERS["a.csv"]([HEADER[: 3 + seed % 2], *rows]))
    assert values(found)["order"] == [row[0] for row in rows]


def test_totals_that_were_never_calculated_are_left_out(read):
    parts, rows = groups(0), [HEADER]
    for region, records in parts.items():
        rows += [*records, [None, f"{region} Total", "=SUBTOTAL(9,C2:C3)", "=SUBTOTAL(9,D2:D3)"]]
    assert values(read(WRITERS["a.xlsx"](rows), "a.xlsx")) == clean(parts)


def test_a_record_that_lacks_a_word_is_no_total_because_small_numbers_add_up(read):
    assert values(read("id,name,row\n1,Ann,1\n2,Bo,2\n3,,3\n4,Cy,4\n"))["id"] == [1, 2, 3, 4]
    assert values(read("name,late\nAnn,0\nBo,0\nCy,1\n,1\nDi,0\n"))["late"] == [0, 0, 1, 1, 0]
