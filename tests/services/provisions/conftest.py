import random

import pytest

OPENING = (
    'This Agreement is made on May 4, 2021 between Cedar Labs Ltd ("Provider") and Dune Foods plc ("Client").'
)
KINDS = {
    "Flood": [
        "Neither party is liable for delay caused by flood, war, riot or other events beyond its control.",
        "A party is excused from performance while fire, flood, war or a strike beyond its control lasts.",
        "Delay caused by war, earthquake, riot or any event beyond reasonable control is excused.",
        "No party is in default for a failure caused by a strike, fire or flood beyond its control.",
        "Performance is excused during any war, strike, earthquake or like event beyond the party's control.",
        "Failure or delay is excused if caused by riot, fire, flood or events beyond the control of a party.",
        "Neither party answers for a delay in performance caused by war, fire or strike beyond its control.",
    ],
    "Other": [
        "The Client shall pay each invoice within {} days of its date.",
        "The Provider shall deliver {} crates of apples to the depot each week.",
        "Notices must be in writing and are sent by post to {} High Street.",
        "The Provider shall keep {} trained cooks at the canteen.",
        "Prices exclude sales tax, which is added at {} per cent.",
        "The parties shall meet every {} weeks to review the menus.",
        "Uniforms are washed by the Provider after {} shifts.",
        "This Agreement may be signed in {} counterparts.",
    ],
}


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "contracts").mkdir()
    return folder


@pytest.fixture
def write(folder):
    """write("a", "Term. It lasts a year.") numbers its clauses from 1."""

    def written(name, *clauses, title="SERVICES AGREEMENT"):
        numbered = [f"{number}. {clause}" for number, clause in enumerate(clauses, start=1)]
        (folder / f"{name}.txt").write_text("\n\n".join([title, OPENING, *numbered]), encoding="utf-8")

    return written


@pytest.fixture
def run(analyse, folder):
    return lambda ontology="contracts", **more: analyse(
        folder, {"describe.ontology": ontology}, **{"until": "describe"} | more
    )


@pytest.fixture
def floods(write):
    """Fourteen contracts, of which `flood0` to `flood6` excuse delay, each in its own words."""
    chance = random.Random(0)
    for index, flood in enumerate(KINDS["Flood"]):
        for name, own in ((f"flood{index}", [flood]), (f"plain{index}", [])):
            write(
                name, *(text.format(chance.randint(2, 90)) for text in chance.sample(KINDS["Other"], 6)), *own
            )
    return KINDS["Flood"]
