import random
import re

import polars as pl
import pytest

from kinfold.ontology.extractor import analyse_wordings
from kinfold.ontology.files import shipped
from kinfold.ontology.matching import PatternIndex, Search
from kinfold.ontology.patterns import parse_pattern
from kinfold.ontology.tokens import Tokens, blank_tokenizer
from kinfold.services.demo.contracts import generate_contracts
from tests.ontology.reading import describe


def facts(text, **options):
    return describe(text, **options).facts.drop("position").rows()


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("The Licensee shall assign this Agreement.", ("licensee", "assign", "agreement", "must", False)),
        ("The Licensee shall not assign this Agreement.", ("licensee", "assign", "agreement", "must", True)),
        ("Neither party may assign this Agreement.", ("party", "assign", "agreement", "may", True)),
        (
            "No party, without consent, may assign this Agreement.",
            ("party", "assign", "agreement", "may", True),
        ),
        ("The Buyer cannot assign its rights.", ("buyer", "assign", "right", "may", True)),
        (
            "Buyer agrees not to disclose Confidential Information.",
            ("buyer", "disclose", "confidential information", "must", True),
        ),
        (
            "Buyer shall not, without prior consent, pledge or assign this contract.",
            ("buyer", "assign", "agreement", "must", True),
        ),
        (
            "This Agreement may not be assigned by Tarn Mills.",
            ("Tarn Mills", "assign", "agreement", "may", True),
        ),
        ("Neither this Agreement nor any part may be assigned.", (None, "assign", "agreement", "may", True)),
        (
            "In no event shall the Supplier be liable for lost profits.",
            ("supplier", "be liable for", "lost profits", "must", True),
        ),
        ("Buyer shall have the right to audit the records.", ("buyer", "inspect", "records", "may", False)),
        (
            "Buyer shall have no obligation to purchase the Products.",
            ("buyer", "buy", "product", "need", True),
        ),
        ("No later than noon, Buyer shall pay the fee.", ("buyer", "pay", "fee", "must", False)),
        (
            "At no cost to Buyer, Seller shall repair the goods.",
            ("seller", "repair", "product", "must", False),
        ),
        (
            "If Seller is not ready, Buyer may cancel the contract.",
            ("buyer", "terminate", "agreement", "may", False),
        ),
        ("Licensor hereby grants a sublicence.", ("licensor", "grant", "sublicense", None, False)),
        ("Buyer shall under no circumstances resell the goods.", ("buyer", "sell", "product", "must", True)),
        ("Buyer shall neither copy nor lend the software.", ("buyer", "copy", "software", "must", True)),
        ("If no credit remains, Buyer shall pay the fee.", ("buyer", "pay", "fee", "must", False)),
        ("No credit is due, and Buyer shall pay the fee.", ("buyer", "pay", "fee", "must", False)),
        ("If late, no party may sell the goods.", ("party", "sell", "product", "may", True)),
        ("Neither party, if it is late, may sell the goods.", ("party", "sell", "product", "may", True)),
        ("The fee shall be borne by Buyer.", ("buyer", "be responsible for", "fee", "must", False)),
        ("It is not lent, nor may Buyer sell the goods.", ("buyer", "sell", "product", "may", True)),
        ("Seller grants no licence.", ("seller", "grant", "license", None, True)),
        ("Buyer shall pay no commission.", ("buyer", "pay", "commission", "must", True)),
        ("You can’t sell the software.", ("you", "sell", "software", "may", True)),
    ],
)
def test_facts(text, fact):
    assert facts(text) == [fact]


def test_negation_reaches_each_item_of_a_list_and_no_further():
    found = facts(
        "Licensee shall not: (a) copy the Software; or (b) sell the Software. Licensee shall pay the fee."
    )
    assert [(relation, negated) for _, relation, _, _, negated in found] == [
        ("copy", True),
        ("sell", True),
        ("pay", False),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "It ends if Licensee assigns the Agreement.",
        "These are goods which the Buyer may sell.",
        "In order to get the Products, ask.",
        "Title to Products to be sold stays.",
    ],
)
def test_what_is_no_fact(text):
    assert facts(text) == []


def test_opposite_duties_are_different_descriptor_terms():
    must, must_not, may_not = (
        describe(f"The Buyer {words} assign this Agreement.").terms.filter(kind="fact")["term"].to_list()
        for words in ("shall", "shall not", "may not")
    )
    assert must == ["buyer must assign agreement"]
    assert must_not == may_not == ["buyer must not assign agreement"]


def test_mentions_point_at_their_words_and_values_at_their_concepts():
    text = "Éloïse’s third-party royalties are 4% of Net Sales in New York, not china."
    mentions = describe(f"Fees:: {text}").mentions
    assert mentions.select("concept", "text", "attribute").rows() == [
        ("third party", "third-party", None),
        ("royalty", "royalties", None),
        ("percentage", "4%", "royalty: rate"),
        ("net sales", "Net Sales", None),
        ("place", "New York", None),
    ]
    assert all(
        text[start:end] == words
        for start, end, words in mentions.select("start_char", "end_char", "text").rows()
    )


def test_a_phrase_can_be_ruled_out():
    found = describe("Sums in excess of that are yours. The excess is low.", ontology="motor-insurance")
    assert found.mentions.filter(concept="excess").height == 1


@pytest.mark.parametrize(
    ("text", "clause_type"),
    [
        ("The laws of Ohio govern this contract.", "governing_law"),
        ("Should a provision prove unenforceable, the rest of the contract stands.", "severability"),
        ("Either side may terminate this Agreement for convenience.", "termination_for_convenience"),
        (
            "Either side may terminate this Agreement on 30 days' notice if the other is in breach.",
            "termination",
        ),
        ("Insurance:: As agreed.", "insurance"),
        ("The sky is blue.", None),
    ],
)
def test_clause_types(text, clause_type):
    assert describe(text).clause_types[-1] == clause_type


def test_patterns_match_as_a_regular_expression_would():
    draw, tokenizer, words = random.Random(2), blank_tokenizer(), ["ant", "bat", "cow", "dog", "elk"]
    texts = [" ".join(draw.choices(words, [1, 1, 1, 6, 6], k=draw.randint(1, 50))) for _ in range(60)]
    gaps = {" ": " ", " .. ": r" (\w+ ){0,5}", " ... ": r" (\w+ ){0,35}"}
    for _ in range(30):
        first, second = draw.choices(list(gaps), k=2)
        pattern = parse_pattern(f"(ant|bat){first}cow{second}bat dog")
        search = Search(
            PatternIndex(tokenizer.vocab, [pattern]), tokens := Tokens(tokenizer, [""] * 60, texts), {}
        )
        expected = {
            n
            for n, text in enumerate(texts)
            if re.search(f"(ant|bat){gaps[first]}cow{gaps[second]}bat dog", text)
        }
        for step in range(len(pattern)):
            assert set(tokens.wording[search.matches(pattern, step).start]) == expected


def test_a_wording_is_analysed_alike_in_any_batch():
    texts = [line for contract in generate_contracts(2) for line in contract.text.splitlines() if line]
    texts += [
        "",
        "...",
        "Buyer shall",
        "not assign the",
        "$",
        "500 days.",
        "(",
        "Inc.",
        "x" * 5000,
        "\x00\x1b [***]",
        "30",
        "A",
    ]
    wordings = pl.DataFrame({"wording_id": range(len(texts)), "heading": "", "text": texts})
    ontology = shipped("motor-insurance")
    whole = analyse_wordings(ontology, None, wordings)
    parts = [
        analyse_wordings(ontology, None, part)
        for part in wordings.sample(fraction=1, shuffle=True, seed=1).iter_slices(7)
    ]
    for together, *apart in zip(whole, *parts, strict=True):
        assert together.height
        assert together.sort(pl.all()).equals(pl.concat(apart).sort(pl.all()))


@pytest.mark.parametrize(
    ("clause", "kind"),
    [
        ("Records:: Seller shall keep accurate books. Buyer may inspect the books.", "audit"),
        ("Records:: Seller shall keep accurate books.", "records"),
        ("Trademarks:: Owner hereby grants Agent a licence to use its marks.", "license_grant"),
        ("Trademarks:: Nothing here shall be construed to grant a licence.", "intellectual_property"),
        ("Buyer may terminate this Agreement if Seller undergoes a change of control.", "change_of_control"),
        ("The Insurance Company:: It is in Leeds.", None),
    ],
)
def test_the_narrower_subject_of_a_clause_is_its_type(clause, kind):
    assert describe(clause).clause_types[-1] == kind
