import pytest

from kinfold.services.ask import Facilitator
from kinfold.storage.query import user_query
from tests.services.ask.samples import analysed, write_contracts


@pytest.fixture(scope="module")
def asker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents")
    return Facilitator(analysed(folder, write_contracts(folder / "contracts"), until="describe"))


@pytest.mark.parametrize(
    "question, initials",
    [
        ("Which contracts are governed by New York law?", "ad"),
        ("Which are under the laws of the State of Texas?", "bi"),
        ("Which contracts are not under Texas law?", "acd"),
        ("Contracts subject to English law", "c"),
        ("Which have no liability cap?", "d"),
        ("Which contracts are uncapped?", "d"),
        ("Which have a liability cap under $1 million?", "a"),
        ("Which have a notice period of at least 3 months?", "bd"),
        ("Which contracts were signed in 2021?", "bc"),
        ("Which agreements were signed between June 2021 and 2023?", "bd"),
        ("Which contracts have an audit clause?", "ac"),
        ("Which supply agreements have no audit clause?", "bi"),
        ("Which have no audit or limitation of liability clause?", "d"),
        ("Which contracts have both audit and payment clauses?", "ac"),
        ("Which contracts mention escrow?", "ac"),
        ("Which contracts say that the customer may audit?", "ac"),
        ("Which contracts say that the supplier may audit?", ""),
        ("Which contracts are governed by neither New York nor Texas law?", "c"),
        ("Which contracts are redacted?", "i"),
        ("Which contract was signed first?", "a"),
        ('Which contracts do not mention "books and records"?', "bdi"),
        ("Which contracts are with Delta Foods?", "d"),
        ("Which license agreements are with Zenith?", "cd"),
        ("Which contract has the longest notice period?", "d"),
        ("What is the most recent contract?", "i"),
        ("Which contracts were signed within 100 years?", "abcdi"),
        ("Which can be terminated within 60 days notice?", "aci"),
    ],
)
def test_selects_the_right_documents(asker, question, initials):
    answer = asker.ask(question)
    assert ("".join(row[0][0] for row in answer.rows), answer.unread) == (initials, ()), answer.understood
    with user_query(asker.workspace, answer.sql) as again:
        assert tuple(again.fetchall()) == answer.rows


def test_absence_lists_redacted_and_unread_documents_apart(asker):
    answer = asker.ask("Which have no liability cap?")
    assert "no liability cap was found" in answer.text
    redacted, unread = answer.notes
    assert "redacted" in redacted and "insurance.txt" in redacted
    assert "Not read" in unread and "torn.pdf" in unread
    assert asker.ask("Which contracts are governed by French law?").text.startswith("None found")


def test_a_figure_that_may_belong_to_a_clause_is_doubted(asker):
    assert "liability cap" in asker.ask("Which have a payment clause over $100?").doubts[0]
    assert "separate" in asker.ask("Which have an audit clause with 30 days notice?").doubts[0]


def test_currencies_are_never_mixed(asker):
    assert "GBP" in asker.ask("Which have a liability cap over $100?").doubts[0]
    average = asker.ask("What is the average liability cap?")
    assert average.rows == ((1_250_000, 2),) and "GBP" in average.doubts[0]


def test_a_key_term_comes_with_its_clause(asker):
    answer = asker.ask("What law governs birch lane?")
    assert (answer.specialist, answer.text) == ("key terms", "Governing law: Texas.")
    assert answer.passages[0].source == "birch lane.txt" and "laws of Texas" in answer.passages[0].text
    assert "redacted" in asker.ask("What is the liability cap in insurance.txt?").text


def test_shows_a_clause_or_says_that_none_was_found(asker):
    (passage,) = asker.ask("What does acme.txt say about audits?").passages
    assert passage.text.startswith("The Customer may audit")
    assert asker.ask("Does delta.txt have an audit clause?").text.startswith("None found")


def test_a_question_of_yes_or_no_shows_what_is_so(asker):
    assert asker.ask("Is acme.txt governed by Texas law?").text == "No. acme.txt: governing law is New York."


@pytest.mark.parametrize(
    "question", ["Who is the president of France?", "What is the capital gains tax rate?"]
)
def test_one_familiar_word_gets_no_answer(asker, question):
    assert asker.ask(question).specialist is None


def test_a_document_that_is_not_there_is_named(asker):
    answer = asker.ask("What is the governing law of acne.pdf?")
    assert answer.specialist is None and "no document acne.pdf" in answer.doubts[0]
