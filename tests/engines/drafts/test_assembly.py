"""A draft reads as one whole document, whatever filing and reading have done to its copies."""

from io import BytesIO

import docx
import pytest

from kinfold.core.edits import EditTemplateClause
from kinfold.core.errors import InputError
from kinfold.core.templates import Slot
from kinfold.engines.drafts.paragraphs import line
from kinfold.engines.drafts.proofreading import names_left
from kinfold.engines.profiles.form_names import form_names
from kinfold.engines.templates.building import FormCopies, build_template
from kinfold.engines.templates.copies import Copy
from kinfold.ontology.meaning import load_meaning
from kinfold.services.templates.actions.drafting import draft
from kinfold.services.templates.exports.templates import layout_docx, layout_markdown
from kinfold.sources.clauses import split_clauses

LETTER = """Offer to {0}

Exhibit 10.4

June {1}, 2015

Ms. {0}

{1}2 Larch Street

Dover, NH 0382{1}

Dear {2}:

Wexley Mills Inc. (the "Company") is pleased to offer you the position of Vice President, Sales, on the terms
that are set out in this letter.

Your annual salary will be $1{1}0,000. A manager may take her leave as she likes.

June {1}, 2015 Page 2 of 2

Please contact Odile R. Marchetti with any questions. {2}, we look forward to working with you.

Sincerely,

/s/ Piet Halloran

I have read this letter, and I accept the offer that it makes on all of the terms that it sets out.

/s/ {0}
"""
LOAN = """LOAN AGREEMENT

This Loan Agreement is made as of May {1}, 2012 between WEXLEY MILLS, INC., a Vermont corporation
(the "Borrower"), and QUARRY BANK, NATIONAL ASSOCIATION (the "Lender").

1. Loan. Quarry Bank, National Association shall lend the principal amount of Two Million
Dollars ($2,000,000).

2. Margin. The margin for each quarter is the one that the following table gives:

Level I

1.{1}0% 0.25%

Level II

2.{1}0% 0.50%

3. Reports. The Borrower shall send the Lender its accounts on these days:

Accounts | Due

Yearly | In spring

4. Law. This Agreement is governed by the laws of Vermont, as Section 3 is.
{3}
IN WITNESS WHEREOF, the parties have signed this Agreement.

WEXLEY MILLS, INC. By: /s/ Piet Halloran QUARRY BANK, NATIONAL ASSOCIATION By: /s/ {0}

SCHEDULE 1

Mill at Dover 41,000

Yard at Lyme 17,500
"""
PEOPLE = [("Ines Varga", 3, "Ines", ""), ("Tom Okafor", 4, "Tom", "")]


def drafted(text, people=PEOPLE, edits=lambda template: (), optional=False):
    copies = [Copy.of(split_clauses(text.format(*each)), n) for n, each in enumerate(people, 1)]
    template = build_template(FormCopies(1, "form", copies), load_meaning()).template
    template = build_template(FormCopies(1, "form", copies, edits=edits(template)), load_meaning()).template
    return draft(template, copies, {}, optional)


def lines(layout):
    return [
        each for each in layout_markdown(layout).replace("\\", "").split("\n") if each and "__" not in each
    ]


def test_a_letter_gets_a_fresh_head_and_is_accepted_below_the_senders_lines():
    assert lines(drafted(LETTER)) == [
        "[Date of this letter]",
        "[Addressee]",
        "[Addressee's address]",
        "Dear [First name]:",
        'Wexley Mills Inc. (the "Company") is pleased to offer you the position of [Position], on the terms '
        "that are set out in this letter.",
        "Your annual salary will be [Annual salary]. A manager may take his or her leave as he or she likes.",
        "Please contact [Contact] with any questions. [First name], we look forward to working with you.",
        "Sincerely,",
        "**Wexley Mills Inc.**",
        "I have read this letter, and I accept the offer that it makes on all of the terms that it sets out.",
        "**[Addressee]**",
    ]


def test_one_deals_lender_sum_table_and_schedule_are_one_slot_each():
    layout = drafted(LOAN)
    assert layout.empty == [
        "Agreement date",
        "Lender",
        "Loan amount",
        "Table for Margin",
        "Contents of Schedule 1",
    ]
    assert lines(layout)[-4:] == [
        "**WEXLEY MILLS, INC.**",
        "**[Lender]**",
        "## SCHEDULE 1",
        "[Contents of Schedule 1]",
    ]
    assert "1. **Loan.** [Lender] shall lend the principal amount of [Loan amount]." in lines(layout)


def test_a_table_with_cells_stays_a_table():
    layout = drafted(LOAN)
    assert "| Accounts | Due |\n| --- | --- |\n| Yearly | In spring |" in layout_markdown(layout)
    (table,) = docx.Document(BytesIO(layout_docx(layout))).tables
    assert [cell.text for cell in table.rows[1].cells] == ["Yearly", "In spring"]


def test_edits_of_the_template_reach_the_draft():
    def edits(template):
        keys = {each.heading: each.clause_key for each in template.clauses}
        return [
            EditTemplateClause(template_id=1, clause_key=keys["Loan"], drop=True),
            EditTemplateClause(template_id=1, clause_key=keys["Reports"], text="Accounts are due on [Day]."),
        ]

    found = lines(drafted(LOAN, edits=edits))
    assert "2. **Reports.** Accounts are due on [Day]." in found
    assert "3. **Law.** This Agreement is governed by the laws of Vermont, as Section 2 is." in found


def test_another_copys_clause_is_put_in_only_on_request():
    people = [
        PEOPLE[0],
        (*PEOPLE[1][:3], "\n5. Piano. The Lender shall keep the piano dry until it is repaid.\n"),
    ]
    assert [
        sum("piano" in each for each in lines(drafted(LOAN, people, optional=on))) for on in (False, True)
    ] == [0, 1]


def test_reports_give_no_draft():
    with pytest.raises(InputError, match="no contracts to draft from"):
        drafted("For immediate release\n\nWexley Mills today announced that {0} has joined its board.")


def test_a_form_without_titles_is_named_from_its_opening_words():
    opening = "June 3, 2015; Dear Ines:; Wexley Mills Inc. is pleased to offer you a post."
    names = form_names([None, None], [None, None], lambda: opening, load_meaning().marks)
    assert list(names) == ["Wexley Mills Offer Letter form"]


def with_section(section):
    return lines(drafted(LOAN, [(*each[:3], f"\n{section}\n") for each in PEOPLE]))


def test_a_sum_that_is_a_slot_in_one_place_is_one_in_all():
    found = with_section("5. Cover. The Borrower shall keep its mill insured for $2,000,000 at all times.")
    assert "2,000,000" not in " ".join(found)


@pytest.mark.parametrize(
    "sentence",
    [
        "The Borrower is not registered under the Investment Company Act of 1940.",
        "The Borrower has paid all that it owes to the Pension Benefit Guaranty Corporation.",
    ],
)
def test_a_law_or_an_agency_is_no_company_to_blank(sentence):
    assert f"5. **Status.** {sentence}" in with_section(f"5. Status. {sentence}")


def test_the_greeting_of_an_annexed_letter_does_not_make_a_letter_of_the_agreement():
    annex = "\nEXHIBIT B\n\nLadies and Gentlemen:\n\nWe ask you to lend us the sum that we have agreed.\n"
    text = LOAN.replace('"Lender").', f'"Lender"), {"and it binds them both, " * 3}as follows:') + annex
    found = lines(drafted(text))
    assert found[0] == "# LOAN AGREEMENT"
    assert "[Addressee]" not in found


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("It pays the the fee as follows: : in cash..", "It pays the fee as follows: in cash."),
        (
            "It keeps a mill (the “Mill) that had had a fire.",
            "It keeps a mill (the “Mill”) that had had a fire.",
        ),
        (
            "It pays from account number 4430-817214 only.",
            "It pays from account number [Account number] only.",
        ),
        ("It pays the last of the fees on the June 3, 2014.", "It pays the last of the fees on [Fees date]."),
        ("It pays a fee of one-eighth percent (0.125%) a year.", "It pays a fee of [Fee rate] a year."),
    ],
)
def test_misprints_are_mended_and_no_part_of_a_value_stays(written, mended):
    assert f"5. **Other.** {mended}" in with_section(f"5. Other. {written}")


def test_an_amendments_number_is_one_slot_though_the_copies_share_it_and_misprint_it():
    text = LOAN.replace("LOAN AGREEMENT", "SECOND AMENDMENT").replace(
        "This Loan Agreement", "This Second Amendment"
    )
    layout = drafted(text.replace("signed this Agreement", "signed this First Amendment"))
    assert [name for name in layout.empty if "rdinal" in name] == ["Ordinal of this amendment"]
    assert not {"first", "second"} & set(" ".join(lines(layout)).lower().split())


def test_words_of_acceptance_under_a_caption_stand_above_the_addressees_lines():
    found = lines(drafted(LETTER.replace("I have read", "ACCEPTANCE\n\nI have read")))
    assert found == lines(drafted(LETTER))


@pytest.mark.parametrize(
    ("section", "faults"),
    [
        ("5. Tax. It pays as Section 2 and Section 12 of the Exchange Act require.", []),
        ("4. Tax. The Borrower pays all of the tax.", ["Section 4 follows section 4."]),
        ("5. Tax. It pays the tax that Section 9 sets.", ["It refers to section 9, and has none."]),
        ("5. Tax. It pays the tax that this Section 4 sets.", ["Section 5 calls itself “this Section 4”."]),
        ("5. Tax. Section 9 is hereby amended to read as follows:\n\n9. Fees. It pays no fees at all.", []),
        (
            "5. Tax. It pays all of the tax] now.",
            ["The wording is garbled at “Tax It pays all of the tax] now.”."],
        ),
    ],
)
def test_a_draft_is_proofread(section, faults):
    assert drafted(LOAN, [(*each[:3], f"\n{section}\n") for each in PEOPLE]).faults == faults


def test_of_two_copies_the_one_without_a_fault_is_followed():
    sections = [f"\n{number}. Tax. The Borrower pays all of the tax.\n" for number in (4, 5)]
    for order in (sections, sections[::-1]):
        assert drafted(LOAN, [(*each[:3], own) for each, own in zip(PEOPLE, order, strict=True)]).faults == []


@pytest.mark.parametrize(
    ("heading", "faults"), [("Loan", []), ("Reports", ["It refers to section 3, and has none."])]
)
def test_dropping_a_clause_is_a_fault_only_if_another_refers_to_it(heading, faults):
    def edits(template):
        (key,) = (each.clause_key for each in template.clauses if each.heading == heading)
        return [EditTemplateClause(template_id=1, clause_key=key, drop=True)]

    assert drafted(LOAN, edits=edits).faults == faults


def test_a_party_that_is_a_slot_and_is_named_elsewhere_is_a_fault():
    paragraph = line("[Agent] is the agent, and U.S. Bank lends.")
    paragraph.slots = [Slot("Agent", "party", 0, 7, "U.S. BANK NATIONAL ASSOCIATION")]
    assert names_left([paragraph]) == ["It still says “U.S. Bank”, which is elsewhere [Agent]."]


def test_two_agreements_in_one_file_give_no_draft():
    twice = drafted(LOAN.partition("SCHEDULE 1")[0] + LOAN)
    assert "Another agreement begins after its signatures." in twice.faults
