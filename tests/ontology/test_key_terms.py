import pytest

from tests.ontology.reading import describe, terms

PREAMBLE = (
    'This Supply Agreement is made on 31 January 2020 between Tarn Mills Ltd (the "Supplier") and '
    'Ode Foods, Inc. ("Buyer").'
)
NOT_FOUND = (None, "not_found")


@pytest.mark.parametrize(
    ("preamble", "parties"),
    [
        (PREAMBLE, [("Tarn Mills Ltd", "Supplier"), ("Ode Foods, Inc.", "Buyer")]),
        (
            "Made by and among iWeft, Inc., a Delaware corporation at 1 Elm Street, Dover, "
            "Delaware (“Licensor”), "
            "Brume GmbH & Co. KG, of Bonn, Germany (“Licensee”), and Bank of Tarn, N.A. "
            "(“Agent”) (each a “Party”).",
            [
                ("iWeft, Inc.", "Licensor"),
                ("Brume GmbH & Co. KG", "Licensee"),
                ("Bank of Tarn, N.A.", "Agent"),
            ],
        ),
        (
            "BETWEEN: (1) TARN MILLS LIMITED, registered in England and Wales (the Landlord); "
            "and (2) Ann O'Hara of 4 Mill Lane, Leeds (the Tenant).",
            [("TARN MILLS LIMITED", "Landlord"), ("Ann O'Hara", "Tenant")],
        ),
        ("This is a deal between Tarn Mills and Ode Foods.", [("Tarn Mills", None), ("Ode Foods", None)]),
        (
            'Tarn LLC (the "Company") retains Ann Lee ("Consultant").',
            [("Tarn LLC", "Company"), ("Ann Lee", "Consultant")],
        ),
        ("Seller: Tarn Mills Ltd Buyer: Ode Foods", [("Tarn Mills Ltd", "Seller"), ("Ode Foods", "Buyer")]),
        (
            'This is made between Tarn Inc. ("Tarn") a Delaware Corporation ("Group") and Ode Ltd ("Ode").',
            [("Tarn Inc", "Tarn"), ("Ode Ltd", "Ode")],
        ),
        ("The difference between apples and pears is small.", [(None, None)]),
        ("This is made between the Seller and the Buyer.", [(None, None)]),
    ],
)
def test_parties_and_their_roles(preamble, parties):
    assert (
        describe(preamble=preamble).key_terms.filter(term="party").select("value", "role").rows() == parties
    )


def test_signers_are_the_parties_where_none_is_introduced():
    blocks = " ".join(
        f"Tarn Fund {name}, L.P. By: /s/ Ann Lee Title: Managing Director" for name in ("I", "II", "III")
    )
    found = describe(f"The undersigned will file jointly. {blocks}").key_terms.filter(term="party")
    assert found["value"].to_list() == ["Tarn Fund I, L.P.", "Tarn Fund II, L.P.", "Tarn Fund III, L.P."]
    found = describe("Signed for and on behalf of Tarn Mills For and on behalf of Ode Foods May 2, 2020")
    assert found.key_terms.filter(term="party")["value"].to_list() == ["Tarn Mills", "Ode Foods"]


@pytest.mark.parametrize(
    "blank",
    [
        "For and on behalf of [FULL COMPANY NAME] Director",
        "For and on behalf of the Authority Signature",
        "For and on behalf of [INSERT COMPANY]",
    ],
)
def test_the_blanks_and_captions_of_a_form_are_no_signers(blank):
    found = describe(f"Signed for and on behalf of Tarn Mills {blank}").key_terms.filter(term="party")
    assert found["value"].to_list() == ["Tarn Mills"]


def test_a_whole_contract():
    found = terms(
        "Term:: This Agreement shall commence on 1 March 2020 and continue for three (3) years. "
        "It shall automatically renew "
        "for successive one-year periods unless either party gives notice at least ninety (90) "
        "days before the end of the term.",
        "Either party may terminate this Agreement on ten (10) days' notice if the other is in breach.",
        "The Supplier, a company organised under the laws of France, accepts that this "
        "Agreement is governed by English law.",
        "The Supplier's total liability shall not exceed €1.500.000,00.",
        preamble=PREAMBLE,
    )
    assert {term: own for term, own in found.items() if own != NOT_FOUND} == {
        "title": ("Supply Agreement", "stated"),
        "party": ("Ode Foods, Inc.", "stated"),
        "agreement_date": ("2020-01-31", "stated"),
        "effective_date": ("2020-03-01", "stated"),
        "expiry_date": ("2023-03-01", "derived"),
        "term": ("3 years", "stated"),
        "renewal": ("1 year", "stated"),
        "renews_automatically": ("yes", "stated"),
        "notice_period": ("90 days", "stated"),
        "governing_law": ("England", "stated"),
        "liability_cap": ("1500000 EUR", "stated"),
        "capped_party": ("one-way: Supplier", "stated"),
    }


@pytest.mark.parametrize(
    ("clause", "expiry"),
    [
        ("The term of this Agreement is one (1) month.", ("2020-02-29", "derived")),
        ("This Agreement shall remain in force until 30 June 2024.", ("2024-06-30", "stated")),
        ("The term of this Agreement shall be [***] years.", (None, "redacted")),
        ("This Agreement shall continue for five years from the first commercial sale.", NOT_FOUND),
        ("This Agreement shall continue until terminated.", NOT_FOUND),
        (
            "The duty of confidence survives this Agreement and shall continue for five years "
            "after termination.",
            NOT_FOUND,
        ),
        ("The Products are warranted for two years.", NOT_FOUND),
    ],
)
def test_expiry_is_derived_only_from_what_is_said(clause, expiry):
    assert terms(clause, preamble=PREAMBLE)["expiry_date"] == expiry


def test_a_gap_is_not_filled_from_elsewhere():
    found = terms(
        "The term of this Agreement is two years.",
        preamble="This Agreement is made on the ___ day of May, 2020.",
    )
    assert found["agreement_date"] == found["expiry_date"] == found["governing_law"] == NOT_FOUND
    assert terms("This Agreement is governed by the laws of [***].")["governing_law"] == (None, "redacted")
    assert terms("Its aggregate liability shall not exceed $[***].")["liability_cap"] == (None, "redacted")


def test_a_language_is_no_law():
    clause = "Governing Law; English Language. This Agreement is governed by the substantive laws of Ohio."
    assert terms(clause)["governing_law"] == ("Ohio", "stated")


def test_a_cap_with_no_amount_is_a_cap():
    value, status = terms("Seller's total liability shall not exceed the fees paid in the last year.")[
        "liability_cap"
    ]
    assert status == "stated"
    assert value == "the fees paid in the last year"
    assert (
        terms("Seller shall carry liability insurance of more than $1,000,000.")["liability_cap"] == NOT_FOUND
    )


@pytest.mark.parametrize(
    ("clause", "options", "value"),
    [
        ("Pay by 25/12/2026.", {}, "2026-04-03"),
        ("Pay by 12/25/2026.", {}, "2026-03-04"),
        ("Pay £5.", {}, "2026-04-03"),
        ("Pay $5.", {}, "2026-03-04"),
        ("Pay $5.", {"date_order": "day-first"}, "2026-04-03"),
        ("Pay.", {}, "2026-04-03 or 2026-03-04"),
    ],
)
def test_the_document_settles_the_order_of_day_and_month(clause, options, value):
    assert (
        terms(clause, preamble="This Agreement is dated 03/04/2026.", **options)["agreement_date"][0] == value
    )


@pytest.mark.parametrize(
    ("clauses", "wanted"),
    [
        (
            [
                "Your schedule:: Cover: Third Party, Fire & Theft. Period of insurance: 1 May "
                "2025 to 30 April 2026.",
                "Insurance premium tax £48.00. Total premium £448.00. Windscreen excess £75. "
                "Compulsory excess £250.",
            ],
            ("448 GBP", "250 GBP", "third party, fire and theft", "2025-05-01", "2026-04-30"),
        ),
        (
            [
                "If you have comprehensive cover we mend glass. You have chosen third party only.",
                "Your cover starts on 01.02.2025 and the policy lasts for 12 months. It carries "
                "a cancellation fee of 25 €.",
                "The price of your policy is 1.020,50 € and you must pay the first 300 € of every claim.",
            ],
            ("1020.50 EUR", "300 EUR", "third party only", "2025-02-01", "2026-02-01"),
        ),
        (
            [
                "Declarations:: Policy period: from June 1, 2025 to December 1, 2025. The auto "
                "is insured on a comprehensive basis.",
                "We do not pay claims in excess of $50,000. A $500 deductible applies.",
                "Premium:: $812.40, payable in advance.",
            ],
            ("812.40 USD", "500 USD", "comprehensive", "2025-06-01", "2025-12-01"),
        ),
    ],
)
def test_insurance_terms_in_different_words(clauses, wanted):
    found = terms(*clauses, ontology="motor-insurance")
    assert (
        tuple(found[term][0] for term in ("premium", "excess", "cover", "effective_date", "expiry_date"))
        == wanted
    )


ASIDE = "whether it arises in one way or in any other way at all, " * 4
EXCLUSION = "Neither party shall be liable for any special or consequential damages."


@pytest.mark.parametrize(
    ("clauses", "value"),
    [
        ([EXCLUSION], "no ceiling found: excludes indirect or other kinds of loss"),
        (
            ["No action may be brought more than one year after the cause of action arose."],
            "no ceiling found: time limit on claims",
        ),
        (["Exclusive Remedy:: Repair is the Buyer's sole remedy."], "no ceiling found: sole remedy"),
        ([EXCLUSION, f"Seller's total liability, {ASIDE}shall not exceed £900."], "900 GBP"),
        ([EXCLUSION, "In no event is Seller liable for an amount greater than its fee."], "its fee"),
        (["Exclusive Remedy:: Repair is not the Buyer's sole remedy."], None),
        (["Seller shall be liable for all consequential damages."], None),
    ],
)
def test_a_cap_says_what_kind_of_limit_it_is(clauses, value):
    assert terms(*clauses)["liability_cap"][0] == value


@pytest.mark.parametrize(
    ("clause", "start", "expiry"),
    [
        ("This Agreement takes effect on the date first written above.", ("2020-01-31", "derived"), None),
        ("This Agreement becomes effective upon its execution.", ("2020-01-31", "derived"), None),
        ("This Agreement is effective on the day after the last signature.", NOT_FOUND, None),
        (
            "The term of the Franchise shall be ten (10) years, commencing on May 1, 2021.",
            ("2021-05-01", "stated"),
            "2031-05-01",
        ),
        (
            "This Agreement starts on 1 May 2020. The term of this Agreement shall end on the "
            "second anniversary of the date hereof.",
            ("2020-05-01", "stated"),
            "2022-01-31",
        ),
    ],
)
def test_when_it_starts(clause, start, expiry):
    found = terms(f"Term:: {clause}", preamble=PREAMBLE)
    assert (found["effective_date"], found["expiry_date"][0]) == (start, expiry)


def test_an_options_start_is_not_the_contracts():
    found = terms("Definitions:: “Option Starting Date” means February 1, 2021.", preamble=PREAMBLE)
    assert found["effective_date"] == (None, "not_found")


def test_an_expiry_that_cannot_be_derived_points_to_the_reason():
    found = describe("This Agreement shall continue for three years from the Launch Date.", preamble=PREAMBLE)
    assert found.key_terms.filter(term="expiry_date").select("status", "position").row(0) == ("not_found", 3)


@pytest.mark.parametrize("words", ["Last updated:", "Date of last revision:", "Modified on"])
def test_a_revision_date_is_no_agreement_date(words):
    found = terms(preamble=f"{words} June 9, 2024")
    assert (found["last_updated"][0], found["agreement_date"]) == ("2024-06-09", NOT_FOUND)


@pytest.mark.parametrize(
    ("clauses", "unit"),
    [
        ([], "USD"),
        (["All amounts are in Canadian dollars."], "CAD"),
        (['"$" means Australian dollars.'], "AUD"),
        (["It is governed by the laws of New Zealand."], "NZD"),
        (["It is governed by the laws of Ontario.", "All sums are payable in U.S. dollars."], "USD"),
        (["Sales in Canadian dollars are converted at the day's exchange rate."], "USD"),
    ],
)
def test_the_document_says_which_dollar_it_means(clauses, unit):
    found = describe("Its total liability shall not exceed $500.", "Pay US$5 or US $6.", *clauses)
    assert found.key_terms.filter(term="liability_cap")["value"].item() == f"500 {unit}"
    assert found.mentions.filter(concept="money")["unit"].to_list() == [unit, "USD", "USD"]


def test_an_australian_dollar_is_no_sign_of_the_month_coming_first():
    found = terms(
        "Pay $5, $6 and $7.", "All sums are in AUD.", preamble="This Agreement is dated 03/04/2026."
    )
    assert found["agreement_date"][0] == "2026-04-03"
