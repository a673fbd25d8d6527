import random

import pytest

from kinfold.core.records import Clause
from kinfold.ontology.instructions import changes_of
from kinfold.services.amendments.steps.consolidating import Consolidation, Source

REPLACES = (
    'Section {0} is replaced with: "The fee is ${2}."',
    "Section {0} of the Agreement is hereby amended to read as follows: “{0}. The fee is ${2}.”",
    "Clause {0} is deleted in its entirety and replaced with the following: The fee is ${2}.",
    'In Section {0}, "${1}" is replaced with "${2}".',
    "Paragraph {0} is amended by replacing “${1}” with “${2}.”",
    "The fee in Section {0} is increased from ${1} to ${2}.",
)


def numbered(texts):
    return [Clause("body", str(number), "", text, None, 0, 0, 0, None) for number, text in texts]


@pytest.mark.parametrize("seed", range(20))
def test_any_run_of_changes_gives_the_text_that_plain_editing_gives(seed):
    chance = random.Random(seed)
    fees = {number: chance.choice([5, 50, 500]) for number in range(1, 13)}
    text = Consolidation(numbered((number, f"The fee is ${fee}.") for number, fee in fees.items()))
    instructions = []
    for _ in range(10):
        number, fee = chance.choice(list(fees)), chance.randrange(1, 999)
        if chance.random() < 0.2:
            instructions.append(f"Section {number} is deleted.")
            del fees[number]
        else:
            instructions.append(chance.choice(REPLACES).format(number, fees[number], fee))
            fees[number] = fee
    for step, change in enumerate(changes_of(numbered(enumerate(instructions, 1)))):
        assert text.make(change, Source(step, 1, change.position, change.passage))
    assert [(each.number, each.text) for each in text.clauses()] == [
        (str(number), f"The fee is ${fee}.") for number, fee in fees.items()
    ]
