import pytest

PAPERS = {
    "supply.txt": [
        "SUPPLY AGREEMENT",
        "This Agreement is made between Alder Tools Inc. and Birch Stores LLC.",
        "1. Limitation of Liability",
        "1.1 The aggregate liability of the Supplier shall not exceed the fees paid in the last year.",
        "1.2 Section 1.1 shall not apply to:",
        "(a) fraud; or",
        "(b) bodily injury.",
        "2. Governing Law. This Agreement is governed by the laws of the State of Ohio.",
    ],
    "leases/shop.txt": [
        "LEASE AGREEMENT",
        "This Agreement is made between Cedar Estates Ltd and Birch Stores LLC.",
        "1. Rent. The Tenant shall pay the rent for the quokka enclosure monthly.",
        "2. Termination. The Landlord may terminate this Agreement for any reason on 30 days' notice.",
        "3. Governing Law. This Agreement is governed by the laws of the State of Ohio.",
    ],
}


@pytest.fixture
def papers(tmp_path):
    for name, lines in PAPERS.items():
        (path := tmp_path / "papers" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n\n".join(lines))
    return tmp_path / "papers"


@pytest.fixture
def described(analyse, papers):
    return lambda: analyse(papers, {"describe.ontology": "contracts"}, until="describe")
