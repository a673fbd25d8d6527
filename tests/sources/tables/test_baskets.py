import json
import random

import pytest

from kinfold.core.settings.ingest import IngestSettings
from kinfold.sources.files import list_files
from kinfold.sources.kinds import holds_documents
from tests.sources.tables.makers import (
    values,
)

TILL = "milk,jam\njam\ntea,milk,jam\nmilk,tea\ntea\njam,tea,milk,salt\n" * 2
BASKETS = [["bread", "milk"], ["milk"], ["bread", "eggs", "milk"], ["eggs", "tea"], ["bread", "milk", "tea"]]
LINES = "bread,milk\nmilk\nmilk,eggs,bread\neggs,tea\ntea,Milk,bread,tea\n"


@pytest.mark.parametrize("above", ["sep=,\n", "Till report\n\n", "# Exported today\n# Shop 4\n", "\n"])
def test_lines_above_baskets_are_no_baskets(read, above):
    assert values(read(above + TILL)) == values(read(TILL))


def test_a_basket_above_an_empty_line_stays(read):
    assert values(read("milk\n\n" + TILL))["items"][0] == ["milk"]


@pytest.mark.parametrize(
    "text", [LINES, "Item 1,Item 2,Item 3,Item 4\n" + LINES.replace("\nmilk\n", "\nmilk,,,\n\n")]
)
def test_one_basket_a_line(read, text):
    assert values(read(text)) == {"items": BASKETS}


@pytest.mark.parametrize("text", ["1 3 5 \n2 3 5 \n1 4 6 \n", "doc_a\ndoc_1 doc_b\ndoc_a\n"])
def test_codes_between_spaces_are_baskets_even_if_all_are_as_long(read, text):
    assert values(read(text, "a.dat")) == {"items": [line.split() for line in text.splitlines()]}


def test_measurements_between_spaces_are_a_table(read):
    assert values(read("a  b c\n1.5 2 2\n0.5  3 4\n", "a.dat")) == {"a": [1.5, 0.5], "b": [2, 3], "c": [2, 4]}


def test_order_lines(read):
    lines = "".join(
        f"{n + 10},{item},2\n" for n, basket in enumerate(BASKETS) for item in [*basket, basket[0], ""]
    )
    assert values(read("order,product,n\n" + lines, basket="order", item="product")) == {
        "order": [*range(10, 15)],
        "items": BASKETS,
    }


@pytest.mark.parametrize(("separator", "alone"), [(",", 0.3), (",", 0.9), (";", 0.5), ("\t", 0.7)])
def test_long_names_are_items_too(read, tmp_path, separator, alone):
    generator = random.Random(0)
    mark = "" if separator == "," else ", tiles"
    pages = [f"Paint{mark} and brushes for room number {n} (/paint/{n})" for n in range(12)]
    baskets = [
        generator.sample(pages, 1 if generator.random() < alone else generator.randint(2, 4))
        for _ in range(300)
    ]
    found = read("\n".join(map(separator.join, baskets)), "visits.txt")
    assert values(found) == {"items": [*map(sorted, baskets)]}
    assert not holds_documents(list_files(tmp_path / "visits.txt"), IngestSettings())


def test_sentences_with_commas_are_a_document(tmp_path):
    generator = random.Random(0)
    parts = ["if the goods are lost on the way", "unless the parties agree otherwise in writing", "however"]
    lines = [
        ", ".join([*generator.sample(parts, n % 3), "the carrier shall pay for the loss."]) for n in range(60)
    ]
    (path := tmp_path / "terms.txt").write_text("\n".join(lines))
    assert holds_documents(list_files(path), IngestSettings())


def test_baskets_as_arrays(read):
    assert values(read(json.dumps(BASKETS), "a.json")) == {"items": BASKETS}
