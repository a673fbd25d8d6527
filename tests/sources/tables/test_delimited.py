import csv
import io
import random

import pytest

from kinfold.sources.tables.delimited import plain_grid, regular_grid
from tests.sources.tables.makers import (
    CLEAN,
    VALUES,
    values,
)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", " | "),
        CLEAN.replace("\n", "\n\n,,,\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Orders, all depots\nPrinted:,2026-05-01\n\n" + CLEAN + "Total,,,1247.75\n\nSource: the depot\n",
        CLEAN.replace("\nParis", "\ncity,zip,sent,amount\nParis"),
        CLEAN + "\nRates\nzone,days,price\nA,1,5\nB,2,7\nC,3,9\n",
        CLEAN.replace("amount\n", "amount\n,,,EUR\n"),
        CLEAN.replace("Köln,10115", " köln ,10115"),
        "city;zip;sent;amount\nKöln;01067;14.03.2026;1.250,50 €\nParis;75001;02.01.2026;-3,00 €\n"
        "Köln;10115;01.12.2026;0,25 €",
        'city,zip,sent,amount\nKöln,01067,3/14/26,"$1,250.50"\nParis,75001,1/2/26,($3.00)\nKöln,10115,12/1/26,$0.25',
        "city,zip,sent,amount\nKöln,01067,14-Mar-2026,1 250.5%\n"
        'Paris,75001,"January 2nd, 2026",3-\nKöln,10115,1 Dec 2026,.25',
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(read, content):
    assert values(read(content)) == VALUES


@pytest.mark.parametrize("seed", range(60))
def test_the_fast_grid_is_the_plain_one(seed):
    generator = random.Random(seed)
    cells = ["", "a", "é", "1.5", "#", *generator.sample(["x,y", 'q"q', "l\nm", "t\tu", ";"], seed % 4)]
    separator = generator.choice(",;\t|")
    rows = (
        [["h"] * 4]
        + [generator.choices(cells, k=generator.choice([4, 4, 4, 1])) for _ in range(20)]
        + [["z"]]
    )
    csv.writer(
        written := io.StringIO(), delimiter=separator, lineterminator=generator.choice(["\n", "\r\n"])
    ).writerows(rows)
    text = written.getvalue()
    assert regular_grid(text, separator, text.encode()).rows() == plain_grid(text, separator).rows()


def test_guesses_can_be_overridden(read):
    text = "název:n\nčaj:1\nČaj:2\nSum:3\n".encode("cp1250")
    types = {"název": "verbatim", "n": "category"}
    found = read(text, encoding="cp1250", separator=":", header_row=1, footer_rows=0, types=types)
    assert values(found) == {"název": ["čaj", "Čaj", "Sum"], "n": ["1", "2", "3"]}
