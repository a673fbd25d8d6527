from random import Random

from kinfold.core.records import Clause
from kinfold.engines.templates.building import FormCopies, build_template
from kinfold.engines.templates.copies import Copy
from kinfold.ontology.meaning import load_meaning

PREAMBLE = (
    'This Agreement is made on {date} between {supplier} (the "Supplier") and {customer} (the "Customer").'
)
SECTIONS = {
    "Services": "{supplier} shall provide the services with reasonable care. "
    "It may use subcontractors of good standing.",
    "Fees": "{customer} shall pay {supplier} a yearly fee of {fee} within thirty (30) days of each invoice.",
    "Licence": "The Supplier grants the Customer a non-exclusive license to use the software, "
    "as Section 2 allows.",
    "Secrecy": "The Customer shall not disclose the Supplier's methods to any third party. "
    "This duty lasts five years.",
    "Liability": "THE SUPPLIER IS NOT LIABLE FOR INDIRECT LOSS, EVEN IF IT WAS WARNED OF THE RISK.",
    "Notices": "Notices must be in writing and sent to {customer} at {address} before the period ends.",
    "Assignment": "Neither party may assign its rights unless the other "
    "has authorized the transfer in advance.",
    "Law": "This Agreement is governed by the laws of Ireland, and its courts decide every dispute.",
}
NAMES = [
    "Abara",
    "Bell & Sons",
    "Castellan Freight",
    "Dunmore of Kent",
    "Eskola",
    "Fairbanks Data",
    "Grigori",
]
STREETS = ["Mill Lane, Leeds", "Quay Road, Cork", "Elm Street, York"]
ENDINGS = ["Ltd", "LLC", "GmbH", "Limited"]


class Forms:
    """Copies of one small form. A document is a list of [heading, text], which a test may change."""

    def document(self, seed):
        random = Random(seed)
        supplier, customer = (f"{name} {random.choice(ENDINGS)}" for name in random.sample(NAMES, 2))
        values = {
            "supplier": supplier,
            "customer": customer,
            "date": f"{random.randint(1, 28)} {random.choice(['March', 'May', 'July'])} 2026",
            "fee": f"${random.randrange(20_000, 60_000, 50):,}",
            "address": f"{random.randint(1, 99)} {random.choice(STREETS)}",
        }
        return [[heading, text.format(**values)] for heading, text in {"": PREAMBLE, **SECTIONS}.items()]

    def documents(self, count=20):
        return [self.document(seed) for seed in range(count)]

    def reword(self, document, old, new):
        (clause,) = [clause for clause in document if old in clause[1]]
        clause[1] = clause[1].replace(old, new, 1)
        return document

    def clauses(self, document):
        return [
            Clause("body", str(number) if heading else "", heading, text, None, 0, 0, 0, None)
            for number, (heading, text) in enumerate(document)
        ]

    def build(self, documents, **more):
        copies = [Copy.of(self.clauses(document), item_id) for item_id, document in enumerate(documents, 1)]
        return build_template(FormCopies(1, "form", copies, **more), load_meaning())[:2]

    def text(self, document):
        (_, preamble), *body = document
        numbered = [f"{number}. {heading}. {text}" for number, (heading, text) in enumerate(body, 1)]
        return "\n\n".join(["SERVICES AGREEMENT", preamble, *numbered]) + "\n"

    def write(self, folder, documents):
        folder.mkdir(exist_ok=True)
        for index, document in enumerate(documents):
            (folder / f"{index:02}.txt").write_text(self.text(document), encoding="utf-8")
        return folder
