"""Small datasets whose right answers can be worked out without Kinfold."""

import random
from datetime import date, timedelta

import polars as pl

from kinfold.storage import Workspace
from kinfold.tasks.chain import run_chain

CITIES = ["Leeds", "York", "St. Ives", "King's Lynn"]


def shipments(count=240):
    chance = random.Random(3)
    rows = []
    for number in range(1, count + 1):
        weight, fragile = chance.randrange(50, 3000), chance.random() < 0.4
        rows.append({
            "ref": f"S-{number}",
            "origin": chance.choice(CITIES),
            "destination": chance.choice(CITIES),
            "weight_kg": weight,
            "pallets": chance.randint(1, 12),
            "FreightCost": None if number % 40 == 0 else round(chance.uniform(20, 900), 2),
            "fragile": "Yes" if fragile else "No",
            "insured": chance.randint(0, 1),
            "grade": chance.choice(["A", "B", "C"]),
            "service": chance.choice(["Standard", "Next day", "Two day"]),
            "shipped": date(2024, 1, 1) + timedelta(chance.randrange(730)),
            'it\'s "odd" $dataset': chance.choice(["x'; --", "plain"]),
            "outcome": "late" if weight > 2000 else "punctual",
        })  # fmt: skip
    return pl.DataFrame(rows)


CONTRACTS = {
    "acme.txt": ("SUPPLY", "Acme Tools Ltd", "March 3, 2019", "New York", "$500,000", 30, True),
    "birch lane.txt": ("SUPPLY", "Birch Lane Inc.", "July 9, 2021", "Texas", "$2,000,000", 90, False),
    "cobalt.txt": ("LICENSE", "Cobalt Labs LLC", "May 20, 2021", "England and Wales", "£750,000", 60, True),
    "delta.txt": ("LICENSE", "Delta Foods Inc.", "June 15, 2023", "New York", None, 120, False),
    "insurance.txt": ("SUPPLY", "Elm Works Inc.", "April 14, 2024", "Texas", "$[***]", 30, False),
}


def write_contracts(folder):
    folder.mkdir()
    for name, (kind, party, day, law, cap, notice, audit) in CONTRACTS.items():
        clauses = [
            f"Termination. Either party may terminate this Agreement upon {notice} days written notice.",
            "Payment. The Customer shall pay each invoice on receipt.",
            cap and f"Limitation of Liability. The total liability of the Supplier shall not exceed {cap}.",
            audit and "Audit. The Customer may audit the books and records of the Supplier, held in escrow.",
            f"Governing Law. This Agreement is governed by the laws of {law}.",
        ]
        opening = (
            f'This Agreement is made on {day} between {party} ("Supplier") and Zenith Corp. ("Customer").'
        )
        numbered = [f"{number}. {text}" for number, text in enumerate(filter(None, clauses), 1)]
        (folder / name).write_text("\n\n".join([f"{kind} AGREEMENT", opening, *numbered]), encoding="utf-8")
    (folder / "torn.pdf").write_bytes(b"%PDF-1.7\n\x00\x01 torn")
    return folder


HANDBOOK = {
    "01_travel/flights.md": (
        "# Booking flights\n\nStaff book economy seats through the travel desk, two weeks ahead."
    ),
    "01_travel/hotels.md": (
        "# Hotel limits\n\nA hotel room may cost up to $180 a night. The manager approves each booking."
    ),
    "leave/holidays.md": (
        "# Annual leave\n\nStaff have up to 25 days of holiday a year. The manager approves each request."
    ),
    "leave/sickness.md": "# Sick leave\n\nA doctor's note is required after five days of sickness.",
}


def write_handbook(folder):
    for name, text in HANDBOOK.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def analysed(folder, source, settings=None, until="graph"):
    workspace = Workspace(folder / "workspace")
    workspace.settings_file.update("sample", {"path": str(source), **(settings or {})})
    run_chain(workspace, "sample", until=until)
    return workspace
