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
        ("Which have a liability cap under $1 million?", "a"),
        ("Which have a notice period of at least 3 months?", "bd"),
        ("Which contracts were signed in 2021?", "bc"),
        ("Which agreements were signed between June 2021 and 2023?", "bd"),
        ("Which contracts have an audit clause?", "ac"),
        ("Which supply agreements have no audit clause?", "bi"),
        ("Which have no audit or limitation of liability clause?", "d"),
        ("Which contracts have both audit and payment clauses?", "ac"),
        ("Which contracts mention escrow?", "ac"),
        ("Which contracts allow an audit?", "ac"),
        ("Which contracts can't be audited?", "bdi"),
        ("Which contracts are under non-US law?", "c"),
        ("Which contracts are governed by neither New York nor Texas law?", "c"),
        ("Which were signed between 2023 and the end of 2024?", "di"),
        ("Flag any contract that has no audit clause", "bdi"),
        ("Which contracts are redacted?", "i"),
        ("Which contract was signed first?", "a"),
        ('Which contracts do not mention "books and records"?', "bdi"),
        ("Which contracts are with Delta Foods?", "d"),
        ("Which license agreements are with Zenith?", "cd"),
        ("Which contract has the longest notice period?", "d"),
        ("What is the most recent contract?", "i"),
        ("Which contracts were signed within 100 years?", "abcdi"),
        ("Which require at most 60 days' notice?", "aci"),
    ],
)
def test_selects_the_right_documents(asker, question, initials):
    answer = asker.ask(question)
    names = [row[0] for row in answer.rows] or list(answer.found)
    assert answer.specialist or answer.undecided
    assert ("".join(name[0] for name in names), answer.unread) == (initials, ()), answer.understood
    with user_query(asker.workspace, answer.sql) as again:
        assert [row[0] for row in again.fetchall()] == names


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """Each document is sure, but those with exclusivity are too many for all of them to be."""
    (folder := tmp_path_factory.mktemp("many") / "contracts").mkdir()
    clauses = {
        "bound": "Non-Compete. Supplier shall not engage in any business that competes with Customer.",
        "free": "Non-Competition. Nothing in this Agreement restricts either party from competing.",
        "short": "Termination. Either party may terminate this Agreement for any reason on 60 days' notice.",
    }
    exclusive = "Exclusivity. Customer shall purchase the Products exclusively from Supplier."
    for name, clause in (clauses | {f"sole{number:02}": exclusive for number in range(20)}).items():
        text = f"SUPPLY AGREEMENT\n\n1. Payment. Customer shall pay for order {name}.\n\n2. {clause}"
        (folder / f"{name}.txt").write_text(text)
    return Facilitator(analysed(folder.parent, folder, until="describe"))


def test_a_clear_provision_gets_its_list_with_passages_and_its_count(many):
    answer = many.ask("Which contracts have a non-compete?")
    assert [row[0] for row in answer.rows] == [one.source for one in answer.passages] == ["bound.txt"]
    assert many.ask("How many contracts have no non-compete?").rows == ((22,),)


@pytest.mark.parametrize(
    "words", ["cannot be terminated", "can't be cancelled", "can't be terminated for convenience"]
)
def test_cannot_be_terminated_leaves_out_the_one_that_can(many, words):
    names = [row[0] for row in many.ask(f"Which contracts {words}?").rows]
    assert len(names) == 22 and "short.txt" not in names


@pytest.mark.parametrize("opening", ["Which", "How many", "What share of"])
def test_small_doubts_add_up_to_no_list_or_figure(many, opening):
    answer = many.ask(f"{opening} contracts have exclusivity?")
    assert (answer.specialist, answer.rows, len(answer.found), answer.undecided) == (None, (), 20, ())
    assert answer.text.startswith("Not decided.") and "Least sure: sole" in answer.notes[0]
    assert [one.source for one in answer.passages if "exclusively" in one.text] == list(answer.found)


def test_a_doubt_counts_only_where_it_could_change_the_list(many):
    answer = many.ask('Which contracts have exclusivity and mention "sole07"?')
    assert [row[0] for row in answer.rows] == ["sole07.txt"]


def test_one_sure_document_settles_whether_there_is_any(many):
    answer = many.ask("Do any contracts have exclusivity?")
    assert answer.specialist and not answer.rows and answer.text.startswith("Yes. In sole00.txt")


def test_a_list_is_given_only_if_no_document_is_left_open(asker):
    assert asker.ask("How many contracts are under Texas law?").rows == ((2,),)
    assert asker.ask("Do we have a contract with Tesla?").text.startswith("No.")
    hidden = asker.ask("How many contracts have a liability cap above $1?")
    assert hidden.specialist is None and "insurance.txt" in hidden.undecided


def test_what_is_hidden_or_unread_is_in_neither_the_answer_nor_its_opposite(asker):
    over, under = (
        asker.ask(f"Which have a liability cap {words} $600,000?") for words in ("over", "not over")
    )
    assert (over.found, under.found, over.rows) == (("birch lane.txt",), ("acme.txt",), ())
    assert over.undecided == under.undecided == ("cobalt.txt", "insurance.txt")
    assert over.specialist is None and "torn.pdf" in over.notes[-1]
    assert asker.ask("Which contracts are governed by French law?").text.startswith("None found")


@pytest.mark.parametrize(
    "question",
    [
        "Which have a payment clause over $100?",
        "Which have an audit clause with 30 days notice?",
        "Which contracts say that the supplier may audit?",
        "Which contracts were terminated?",
        "Which contracts exclude audits?",
        "Who can audit under acme.txt?",
        "Find the audit clause of acme.txt and any amendments",
    ],
)
def test_what_the_provisions_cannot_tell_gets_passages_and_no_answer(asker, question):
    answer = asker.ask(question)
    assert (answer.specialist, answer.rows) == (None, ()) and answer.passages, answer.understood


def test_the_passages_of_a_refusal_are_those_of_the_document_named(asker):
    best, *others = asker.ask("When are invoices due under cobalt.txt?").passages
    assert "each invoice" in best.text and {one.source for one in [best, *others]} == {"cobalt.txt"}


def test_currencies_are_never_mixed(asker):
    offered = asker.ask("What is the average liability cap?").readings
    assert len(offered) == 2 and "USD" in offered[0].understood
    assert asker.ask("What is the average liability cap of the supply agreements?").specialist is None


def test_a_key_term_comes_with_its_clause(asker):
    for name in ("birch lane", "the Birch Lane agreement", "the contract with Birch", "the Birch supply"):
        answer = asker.ask(f"What law governs {name}?")
        assert (answer.specialist, answer.text) == (
            "key terms",
            "In birch lane.txt, the governing law is Texas.",
        )
    assert answer.passages[0].source == "birch lane.txt" and "laws of Texas" in answer.passages[0].text
    assert "redacted" in asker.ask("What is the liability cap in insurance.txt?").text


def test_shows_a_clause_or_says_that_none_was_found(asker):
    (passage,) = asker.ask("What does acme.txt say about audits?").passages
    assert "The Customer may audit" in passage.text
    assert asker.ask("Does delta.txt have an audit clause?").text.startswith("No. In delta.txt, no audit")


def test_a_word_is_not_denied_where_a_kindred_one_stands(asker):
    assert asker.ask("Does acme.txt mention terminations?").text.startswith("Yes.")
    assert asker.ask("Does acme.txt mention terminable?").text.startswith("Not decided.")
    assert asker.ask("Does acme.txt mention injunctions?").text.startswith("No.")


def test_a_question_of_yes_or_no_shows_what_is_so(asker):
    text = asker.ask("Is acme.txt governed by Texas law?").text
    assert text.startswith("No.") and text.endswith("Its governing law is New York.")


def test_a_contract_that_renews_by_itself_has_not_expired(tmp_path):
    (folder := tmp_path / "contracts").mkdir()
    opening = "SERVICE AGREEMENT\n\n1. Term. This Agreement expires on December 31, "
    renews = " It shall automatically renew for successive one-year terms."
    for name, ending in {"ended": "2015.", "renewing": "2015." + renews, "running": "2099."}.items():
        (folder / f"{name}.txt").write_text(opening + ending)
    asker = Facilitator(analysed(tmp_path, folder, until="describe"))
    assert [row[0] for row in asker.ask("Which have expired?").rows] == ["ended.txt"]
    assert [row[0] for row in asker.ask("Which are still in force?").rows] == ["renewing.txt", "running.txt"]


@pytest.mark.parametrize(
    "question",
    ["Who is the president of France?", "Who signed for Cobalt Labs?", "What is the capital gains tax rate?"],
)
def test_one_familiar_word_gets_no_answer(asker, question):
    assert asker.ask(question).specialist is None


def test_a_document_that_is_not_there_is_named(asker):
    answer = asker.ask("What is the governing law of acne.pdf?")
    assert answer.specialist is None and "There is no acne.pdf" in answer.doubts[0]
