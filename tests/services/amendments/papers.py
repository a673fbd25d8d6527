"""Small contracts and their amendments."""

CLAUSES = (
    "Term. This Agreement expires on March 1, 2023.",
    "Limitation of Liability. The total liability of Supplier shall not exceed $100,000.",
    "Governing Law. This Agreement is governed by the laws of the State of New York.",
)


def contract(*clauses, title="SUPPLY AGREEMENT", day="March 1, 2020", buyer="Birch Retail LLC"):
    opening = (
        f'This Agreement is made on {day} between Alder Tools Inc. ("Supplier") and {buyer} ("Customer").'
    )
    return "\n\n".join([title, opening, *_numbered(clauses or CLAUSES)])


def amendment(*changes, day="February 10, 2023", cites=" dated March 1, 2020", buyer="Birch Retail LLC"):
    title = f"Amendment to Supply Agreement between Alder Tools Inc. and {buyer}{cites}"
    lead = "The parties agree to amend the Supply Agreement as follows."
    return "\n\n".join([title, day, lead, *_numbered(changes or ["Section 3 is deleted."])])


def _numbered(clauses):
    return [f"{number}. {text}" for number, text in enumerate(clauses, 1)]
