from random import Random

import pytest
from rapidfuzz.distance import Indel

from kinfold.engines.templates.redline import redline
from kinfold.engines.templates.usual_range import usual_range
from kinfold.engines.templates.value_spans import find_value_spans, read_figure
from kinfold.engines.templates.word_diff import differences
from kinfold.engines.templates.word_encoding import WordEncoder
from kinfold.ontology.meaning import load_meaning
from kinfold.ontology.values import read_value


@pytest.fixture
def encoder():
    return WordEncoder(load_meaning())


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Authorised, in the Licensee's favour;", "authorized in the LICENSEE’S favor"),
        ("It cannot (a) fulfil", "it can not fulfill"),
        ("US$1,000.00", "USD 1000"),
        ("5 per cent", "5%"),
        ("a fee of .50%", "a fee of 0.50%"),
        ("$.25 each", "$0.25 each"),
        ("Part A.5 and §§ 1.01–.04", "Part A 5 and §§ 1.01 4"),
    ],
)
def test_spelling_case_and_punctuation_are_gone(encoder, one, other):
    assert encoder.code(one) == encoder.code(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("four", "for"), ("licensor", "licensee"), ("1.5", "15"), ("£5", "$5"), (".50%", "50%")],
)
def test_different_words_stay_different(encoder, one, other):
    assert encoder.code(one) != encoder.code(other)


def test_words_are_found_again_in_odd_spacing(encoder):
    passage = encoder.passage("Fees", "Pay  (a)\u00a0ten per cent (10%), or don't.")
    words = [passage.wording[start:end] for start, end in passage.places]
    assert words == ["Fees", "Pay", "ten", "per cent", "10", "%", "or", "don't", "don't"]


@pytest.mark.parametrize(
    ("text", "kind", "amounts"),
    [
        ("thirty (30) days", "duration", {30}),
        ("thirty (90) days", "duration", {30, 90}),
        ("two years", "duration", {720}),
        ("$1.5 million", "money", {1_500_000}),
        ("€ 1 250 000", "money", {1_250_000}),
        ("Two Million Five Hundred Thousand Dollars ($2,500,000)", "money", {2_500_000}),
        ("one hundred and twenty", "number", {120}),
        ("€1.250", "money", {1250}),
        ("$10, 000", "money", {10_000}),
        ("five (5) million dollars", "money", {5, 5_000_000}),
        ("$5 million ($6,000,000)", "money", {5_000_000, 6_000_000}),
        ("60 (thirty) days", "duration", {30, 60}),
        ("million", "number", {1_000_000}),
        ("zero percent", "percentage", {0}),
        (".50%", "percentage", {0.5}),
        ("ten percent (10%)", "percentage", {10}),
    ],
)
def test_figures_are_read_whole(encoder, text, kind, amounts):
    passage = encoder.passage("", text)
    assert find_value_spans(passage.shape) == ((0, len(passage.code), "figure"),)
    figure = read_figure(passage, 0, len(passage.code))
    assert (figure.type, figure.amounts) == (kind, amounts)


@pytest.mark.parametrize(
    "text",
    ["€1.250", "$1.250", "1.250,50 EUR", "CAD $100", "£2.5 million", "500 yen", "Ten Thousand Dollars"],
)
def test_a_sum_is_the_same_to_templates_and_to_the_ontology(encoder, text):
    passage, value = encoder.passage("", text), read_value(text)
    assert read_figure(passage, 0, len(passage.code)) == ("money", value.unit, {float(value.value)})


@pytest.mark.parametrize("seed", range(10))
def test_only_a_far_figure_is_outside_the_usual_range(seed):
    random = Random(seed)
    for draw in (
        lambda: random.uniform(1e4, 5e4),
        lambda: random.lognormvariate(8, 0.7),
        lambda: random.choice([30, 60, 90]),
    ):
        amounts = [draw() for _ in range(60)]
        low, high = usual_range([*amounts, max(amounts) * 6, min(amounts) / 15], rare=6)
        assert min(amounts) / 15 < low <= min(amounts) <= max(amounts) <= high < max(amounts) * 6


@pytest.mark.parametrize("seed", range(50))
def test_hunks_rebuild_the_new_words_with_the_fewest_changes(seed):
    random = Random(seed)
    old, new = ("".join(random.choices("abcd", k=random.randint(0, 40))) for _ in range(2))
    hunks, rebuilt = differences(old, new), old
    for a, b, c, d in reversed(hunks):
        rebuilt = rebuilt[:a] + new[c:d] + rebuilt[b:]
    assert rebuilt == new
    assert sum(b - a + d - c for a, b, c, d in hunks) == Indel.distance(old, new)


@pytest.mark.parametrize("seed", range(50))
def test_a_redline_holds_both_texts(seed):
    random = Random(seed)
    words = ["the", "fee,", "(net)", "is", "$1,000.", "it's", "due", "NOT"]
    old, new = (" ".join(random.choices(words, k=random.randint(0, 25))) for _ in range(2))
    spans = redline(old, new)
    assert "".join(text for change, text in spans if change != "added") == old
    assert "".join(text for change, text in spans if change != "removed") == new
