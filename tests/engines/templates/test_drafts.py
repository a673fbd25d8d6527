"""Drafts from signed and filed copies."""

import re

import pytest

from kinfold.core.edits import EditTemplateClause, party_mark
from kinfold.core.templates import TemplateClause
from kinfold.engines.profiles.form_names import form_names
from kinfold.engines.templates.building import FormCopies, build_template
from kinfold.engines.templates.copies import Copy
from kinfold.ontology.meaning import load_meaning
from kinfold.services.templates.actions.drafting import draft
from kinfold.services.templates.actions.numbering import Renumbering
from kinfold.services.templates.exports.templates import layout_markdown
from kinfold.sources.clauses import split_clauses

LETTER = """Bonus agreement of {name}

Exhibit 10.{number}

BONUS AGREEMENT

This Agreement is made as of May 4, 2019 between Wexley Mills Inc. (the "Company")
and {name} (the "Executive").

1. Post. The Company employs the Executive as Vice President, Sales
under the Offer Letter dated June {number}, 2011.

2. Bonus. The Company shall pay a retention bonus of ${number}0,000
if the Executive stays until the sale closes.
{rider}
{last}. Secrecy. The Executive shall keep the bonus secret from all other staff, and from the press.

IN WITNESS WHEREOF, the parties have signed this Agreement.

WEXLEY MILLS INC.
By: /s/ Odile Marchetti
Title: Chief Executive Officer

/s/ {name}

Page 2 of 2
"""
PEOPLE = ["Ines Varga", "Tom Okafor", "Mei Lund", "Raj Petrov"]
RIDER = "\n3. Removal. The Company shall pay for moving the piano from Tromso to the new house.\n"


def template(names, **more):
    texts = [
        LETTER.format(name=name, number=PEOPLE.index(name) + 2, rider=RIDER * is_odd, last=3 + is_odd)
        for name in names
        for is_odd in [name == "Tom Okafor"]
    ]
    copies = [
        Copy.of(split_clauses(text), item_id, [("party", "Wexley Mills Inc."), ("party", name)])
        for item_id, (text, name) in enumerate(zip(texts, names, strict=True), 1)
    ]
    return build_template(FormCopies(1, "form", copies, **more), load_meaning()).template, copies


@pytest.mark.parametrize("names", [PEOPLE, PEOPLE[:3], PEOPLE[:2], PEOPLE[:1] * 2])
def test_no_signature_header_or_private_detail_survives(names):
    built, copies = template(names)
    values = {"Executive": "Ada Quist", "Agreement date": "July 1, 2027", "Retention bonus": "5,000"}
    layout = draft(built, copies, values)
    text = layout_markdown(layout)
    private = ["/s/", "Marchetti", "Exhibit", "Page 2", "2019", "2011", "0,000", "piano", "Sales"]
    assert [word for word in private + " ".join(PEOPLE).split() if word in text] == []
    assert not any("/s/" in clause.wording for clause in built.clauses)
    assert text.startswith(
        "# BONUS AGREEMENT\n\nThis Agreement is made as of July 1, 2027 between Wexley Mills Inc."
    )
    assert "3\\. **Secrecy.**" in text
    assert text.index("**Wexley Mills Inc.**\n\nBy: ___") < text.index("**Ada Quist**\n\nSignature: ___")
    assert layout.empty == ["Job title", "Date of Offer Letter"]


def test_a_slot_is_renamed_wherever_it_stands():
    edit = EditTemplateClause(
        template_id=1, clause_key=0, slot=party_mark("Executive"), slot_name="Name of the manager"
    )
    text = layout_markdown(draft(*template(PEOPLE, edits=[edit]), {"name of the manager": "Ada Quist"}))
    assert text.count("Ada Quist") == 2


def test_numbers_close_up_and_references_follow():
    outline = [
        ("1", 0),
        ("3", 0),
        ("3.1", 1),
        ("3.3", 1),
        ("4", 0),
        ("(a)", 1),
        ("(c)", 1),
        ("12", 0),
        ("5", 0),
    ]
    numbering = Renumbering(
        [TemplateClause(0, "key", "", "", depth=depth, number=number) for number, depth in outline]
    )
    assert numbering.numbers == ["1", "2", "2.1", "2.2", "3", "(a)", "(b)", "12", "4"]
    said = "See Sections 3.3 and 4(c), not Section 3 of the Lease or Section 409A. Clause 5 lasts 3 years."
    assert numbering.referred(said) == (
        "See Sections 2.2 and 3(b), not Section 3 of the Lease or Section 409A. Clause 4 lasts 3 years."
    )


def test_a_form_is_named_for_its_owner_and_kind():
    titles = [
        f"{ordinal} Amendment to Lease with {name}"
        for ordinal, name in zip(("Third", "Ninth"), PEOPLE, strict=False)
    ]
    parties = [["WEXLEY MILLS, INC.", name] for name in PEOPLE[:2]]
    assert (
        next(form_names(titles, parties, str, load_meaning().marks)) == "Wexley Mills Amendment to Lease form"
    )


def drafted(texts, parties=()):
    terms = [("party", name) for name in parties]
    copies = [Copy.of(split_clauses(text), item_id, terms) for item_id, text in enumerate(texts, 1)]
    built = build_template(FormCopies(1, "form", copies), load_meaning()).template
    return built, layout_markdown(draft(built, copies, {})).replace("\\", "")


ORDER = """Exhibit

10.{number} OVEN AGREEMENT. This Agreement is made on the 3rd day of June in the year Two Thousand and Four by
Wexley Mills Inc., a Vermont corporation, and {name} (the "Builder").

The Builder shall build the oven at 14 Quarry Road for the fee that the parties have agreed.

Dated this day of June,

2004.

7
"""


def test_no_exhibit_number_page_number_written_date_or_site_survives():
    texts = [ORDER.format(number=n + 5, name=name) for n, name in enumerate(PEOPLE)]
    _, text = drafted(texts, ["Wexley Mills Inc.", "Vermont corporation"])
    assert [word for word in ("Exhibit", "10.", "June", "Four", "2004", "Quarry", "7") if word in text] == []
    assert "is made on [Date] by" in text
    assert re.findall(r"\*\*(.*)\*\*\n\nBy:", text) == ["Wexley Mills Inc."]


def test_the_last_word_of_a_term_is_no_slot():
    text = "After notice is given, the Builder shall work until the Notice {} has run out, for ${}00 a day."
    words = ["Period"] * 3 + ["Span", "Spell"]
    assert "the Notice Period has" in drafted(map(text.format, words, range(1, 6)))[1]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The loan is repaid in weekly instalments of ${}0, by cheque.", "Weekly instalments amount"),
        ("THIS AMENDMENT NO. 2 TO SUPPLY AGREEMENT is made as of May {}, 2019.", "Agreement date"),
    ],
)
def test_a_slot_without_a_heading_is_named_from_its_sentence(text, name):
    assert f"[{name}]" in drafted(map(text.format, range(3, 8)))[1]
