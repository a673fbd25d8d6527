"""Everyday ways to ask about an outcome, and about one named contract."""

import polars as pl
import pytest
from polars import col

from kinfold.services.ask import Facilitator
from tests.services.ask.samples import analysed

PATIENTS = pl.DataFrame(
    {
        "age": 20 + number % 67,
        "sex": None if number % 10 == 0 else "MF"[number % 3 == 0],
        "smoking": int(number % 4 == 0),
        "died": int(number % 7 < 2),
        "total_charges": 10.5 * number,
        "suspected_anaemia": int(number % 5 == 0),
        "class": ["negative", "mild_anaemia", "negative", "chronic_anaemia", "negative", "negative"][
            number % 6
        ],
    }
    for number in range(200)
)
ANAEMIC = col("class") != "negative"


@pytest.fixture(scope="module")
def patients(tmp_path_factory):
    folder = tmp_path_factory.mktemp("patients")
    PATIENTS.write_csv(folder / "ward.csv")
    return Facilitator(analysed(folder, folder / "ward.csv", until="describe"))


def figure(value, where=True):
    return PATIENTS.filter(where).select(value).item()


@pytest.mark.parametrize(
    "question, expected",
    [
        ("What is the mortality in patients over 70?", 100 * figure(col("died").mean(), col("age") > 70)),
        ("What is the mortality?", 100 * figure(col("died").mean())),
        ("What percentage of folks have any kind of anaemia?", 100 * figure(ANAEMIC.mean())),
        ("How many have suspected anaemia?", figure(col("suspected_anaemia").sum())),
        ("How many of them made it?", figure((col("died") == 0).sum())),
        ("How strongly are age and total charges correlated?", figure(pl.corr("age", "total_charges"))),
        ("How big is the dataset?", 200),
        ("Total charges of smokers", figure(col("total_charges").sum(), col("smoking") == 1)),
        ("Give me summary stats for age", figure(col("age").mean())),
    ],
)
def test_one_figure(patients, question, expected):
    assert patients.ask(question).rows[0][0] == pytest.approx(expected)


@pytest.mark.parametrize(
    "question, value",
    [
        ("Break down total charges by smoking", col("total_charges").sum()),
        ("Break the patients down by smoking", pl.len()),
        ("Does smoking increase the risk of anaemia?", 100 * ANAEMIC.mean()),
        ("Is there a link between smoking and anaemia?", 100 * ANAEMIC.mean()),
    ],
)
def test_a_figure_for_each_group(patients, question, value):
    expected = dict(PATIENTS.group_by("smoking").agg(value).rows())
    assert {row[0]: row[1] for row in patients.ask(question).rows} == pytest.approx(expected)


@pytest.mark.parametrize(
    "question",
    [
        "Which class spent the most?",
        "Who paid more, men or women?",
        "Top 2 classes by value",
        "Compare men and women by value",
        "What did the smokers pay?",
    ],
)
def test_a_sum_of_money_is_never_answered_with_a_count_of_rows(patients, question):
    assert not patients.ask(question).specialist


def test_a_share_says_which_rows_it_is_of(patients):
    aged = PATIENTS.filter(col("age").is_between(30, 50))
    text = patients.ask("What fraction of patients aged 30 to 50 are male?").text
    assert text.startswith(
        f"Of the {aged['sex'].count()} patients where age is from 30 to 50 and sex is given"
    )
    assert text.endswith(f"of {len(aged)}.")


CLAUSES = {
    "Acme": "Termination. Either party may terminate this Agreement for any reason on 60 days' notice.",
    "Birch": "Termination. Customer may terminate this Agreement for any reason on 60 days' notice.",
    "Cobalt": "Governing Law. This Agreement is governed by the laws of Texas. HPX ships the goods.",
    "Delta": "Term. This Agreement shall automatically renew for successive one-year terms unless either"
    " party gives written notice of non-renewal at least 90 days before the end of the term.",
}


@pytest.fixture(scope="module")
def contracts(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("named") / "contracts").mkdir()
    for number, (party, clause) in enumerate(CLAUSES.items()):
        opening = f'This Agreement is made between {party} Inc. ("Supplier") and Zenith Corp. ("Customer").'
        text = f"SUPPLY AGREEMENT\n\n{opening}\n\n1. Payment. Customer shall pay each invoice.\n\n2. {clause}"
        (folder / f"c{number}.txt").write_text(text)
    return Facilitator(analysed(folder.parent, folder, until="describe"))


@pytest.mark.parametrize(
    "question, start",
    [
        ("Can Acme terminate for convenience?", "Yes. In c0.txt"),
        ("Can Birch terminate for convenience?", "Not decided."),
        ("Is Birch allowed to terminate for convenience?", "Not decided."),
        ("Does the Birch agreement allow termination for convenience?", "Yes. In c1.txt"),
        ("Can Cobalt terminate for convenience?", "No. In c2.txt"),
        ("Governing law of the Cobalt / HPX agreement?", "In c2.txt, the governing law is Texas."),
        ("Is there a non-compete in the Acme one?", "No. In c0.txt"),
        ("Who is the other party in the Acme agreement?", "In c0.txt, the parties are"),
        ("When do the agreements under Texas law expire?", "Not decided."),
        ("Show me everything with Zenith as a party", "There are 4 documents"),
        (
            "How much notice stops the Delta agreement from renewing?",
            "In c3.txt, the notice period is 90 days.",
        ),
    ],
)
def test_one_named_contract(contracts, question, start):
    assert contracts.ask(question).text.startswith(start)
