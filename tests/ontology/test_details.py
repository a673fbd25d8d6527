import polars as pl
import pytest

from kinfold.ontology.choosing import choose_ontology
from tests.ontology.reading import describe, terms

OPENING = (
    'This Agreement is made on March 1, 2020 between Alder Tools Inc. ("Supplier") and Birch Retail LLC '
    '("Customer").'
)
NDA = OPENING.replace("This Agreement", "This Non-Disclosure Agreement")


def values(*texts, preamble=OPENING):
    return {term: value for term, (value, _) in terms(*texts, preamble=preamble).items()}


@pytest.mark.parametrize(
    ("text", "right", "notice"),
    [
        (
            "Customer may terminate this Agreement at any time on 120 days written notice.",
            "one-way: Customer",
            "120 days",
        ),
        (
            "Either party may terminate this Agreement for convenience on 30 days' notice.",
            "mutual",
            "30 days",
        ),
        (
            "This Agreement may be terminated by Birch without cause upon 60 days notice.",
            "one-way: Customer",
            "60 days",
        ),
        (
            "Supplier may terminate this Agreement without cause on 90 days notice. "
            "Customer may terminate this Agreement without cause on 30 days notice.",
            "mutual",
            "Supplier: 90 days; Customer: 30 days",
        ),
        (
            "After the first anniversary, Supplier may terminate this Agreement at will on 90 days notice.",
            "one-way: Supplier, with conditions",
            "90 days",
        ),
        ("If Supplier is in breach, Customer may terminate this Agreement on 10 days notice.", None, None),
        ("Neither party may terminate this Agreement for convenience.", None, None),
    ],
)
def test_who_may_terminate_and_on_what_notice(text, right, notice):
    found = values(text)
    assert (found["termination_right"], found["termination_notice"]) == (right, notice)


@pytest.mark.parametrize(
    ("text", "consent", "binds"),
    [
        ("Neither party may assign this Agreement without the consent of the other.", "required", "mutual"),
        ("Customer shall not assign this Agreement.", "assignment is barred", "one-way: Customer"),
        ("Either party may assign this Agreement without the consent of the other.", "not required", None),
        (
            "Either party may assign this Agreement to an affiliate without the consent of the other.",
            None,
            None,
        ),
        ("This Agreement binds the parties' successors and assigns.", None, None),
    ],
)
def test_whether_assignment_needs_consent(text, consent, binds):
    found = values(text)
    assert (found["assignment_consent"], found["assignment_binds"]) == (consent, binds)


def test_an_exception_to_a_ban_on_assignment_is_quoted():
    exception = "except that Supplier may assign it to an affiliate"
    found = values(f"Neither party may assign this Agreement without the other's consent, {exception}.")
    assert (found["assignment_consent"], found["assignment_exceptions"]) == (
        "required, with exceptions",
        exception,
    )


def test_whose_liability_is_capped_and_what_is_carved_out():
    found = values(
        "Liability:: Except for breach of confidence, Supplier's total liability shall not exceed $9,000.",
        "Nothing in this Agreement limits liability for fraud.",
    )
    assert (found["liability_cap"], found["capped_party"]) == ("9000 USD", "one-way: Supplier")
    assert found["cap_carve_outs"] == "Except for breach of confidence; fraud"
    assert values("Each party's total liability shall not exceed $9,000.")["capped_party"] == "mutual"


@pytest.mark.parametrize(
    ("text", "term", "words"),
    [
        (
            "The total liability of Supplier shall not exceed the greater of $50,000 or the fees paid.",
            "liability_cap",
            "the greater of $50,000 or the fees paid",
        ),
        (
            "The liability of Supplier for lost goods shall not exceed $3.00 per kilogram.",
            "liability_cap",
            "3 USD per kilogram",
        ),
        (
            "Term:: This Agreement shall renew automatically for one further year only.",
            "renewal",
            "one further year only",
        ),
        (
            "Term:: The term of this Agreement is two years from the first delivery.",
            "term",
            "2 years from the first delivery",
        ),
    ],
)
def test_a_qualified_figure_keeps_its_words_and_has_no_number(text, term, words):
    found = describe(text, preamble=OPENING).key_terms
    value, number = found.filter(term=term).select("value", "number").row(0)
    assert words in value
    assert number is None
    assert found.filter(term="expiry_date")["value"][0] is None


def test_unlimited_liability_is_no_cap():
    found = values(
        "Neither party is liable for consequential damages. Liability for direct damages is unlimited."
    )
    assert (found["liability_cap"], found["capped_party"]) == (
        "no ceiling found: liability is stated to be unlimited",
        None,
    )


def test_an_ndas_term_may_be_that_of_its_obligations():
    duty = "Customer shall keep the information confidential."
    period = "These obligations continue for three (3) years from the date of disclosure."
    found = values(duty, period, preamble=NDA)
    assert found["term"] == found["confidentiality_period"] == "3 years from the date of disclosure"
    assert (found["confidentiality_binds"], found["expiry_date"]) == ("one-way: Customer", None)
    signed = values(duty, period.replace("disclosure", "execution"), preamble=NDA)
    assert signed["confidentiality_period"] == "3 years"
    assert values(duty, period, preamble=OPENING.replace("This", "This Supply"))["term"] is None


def test_a_plain_one_page_contract_is_recognised():
    text = "This agreement is made on 2 May 2024 between Ann Lee and Bo Chen. Bo shall pay Ann £900."
    assert choose_ontology(pl.Series([text])).name == "contracts"
