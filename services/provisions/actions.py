"""Teaching: giving examples of a provision, and taking them back. The next run applies them."""

import re
from collections.abc import Sequence
from pathlib import Path

from ...core.errors import InputError, unknown
from ...core.phrases import listed, plural
from ...core.settings.ingest import IngestSettings
from ...ontology.files import shipped
from ...storage import Workspace
from .queries import answers
from .queries.examples import add_examples, delete_examples, examples_of

MOST_EXAMPLES, MOST_CHARACTERS = 1_000, 20_000
"""Of one provision, and of one example."""
_ANSWERS = {
    **dict.fromkeys(["", "yes", "y", "true", "1"], "yes"),
    **dict.fromkeys(["no", "n", "false", "0"], "no"),
    "unrelated": "unrelated",
}


def provision_name(given: str) -> str:
    """`Force Majeure` is `force_majeure`, and a shipped provision may be called by its label."""
    name = _as_name(given)
    if not name or len(name) > 80:
        raise InputError("Give the provision a name of a few words, such as force_majeure.")
    contracts = shipped("contracts")
    return next(
        (own for own in contracts.provisions if _as_name(contracts.provision_label(own)) == name), name
    )


def read_examples(path: Path) -> list[tuple[str, str]]:
    """The `text` and `answer` of each row of a table that has a text."""
    from ...sources.connectors import open_source
    from ..intake.steps.records import read_untyped

    if not path.is_file():
        raise InputError(f"There is no file {path}. Give --examples a table with a column named text.")
    table = read_untyped(open_source(path), IngestSettings(kind="table"), ["text", "answer"]).table
    columns = {name.casefold(): cells.cast(str).fill_null("") for name, cells in table.columns.items()}
    if "text" not in columns:
        raise InputError(
            f"{path.name} has no column named text. Its columns are {listed(list(table.columns))}."
        )
    rows = zip(columns["text"], columns.get("answer", [""] * table.height), strict=True)
    return [(text, answer) for text, answer in rows if text.strip()]


def teach(workspace: Workspace, dataset: str, provision: str, examples: Sequence[tuple[str, str]]) -> str:
    """Keeps all the examples or none. Each is a text and its answer. Returns a sentence on what was done."""
    name, given = provision_name(provision), dict(_checked(*example) for example in examples)
    if not given:
        raise InputError("There is no example. Give at least one passage.")
    known = _shipped_provisions(workspace, dataset)
    kept = {
        each.text: each.answer for each in examples_of(workspace, dataset) if each.provision == name
    } | given
    if len(kept) > MOST_EXAMPLES:
        raise InputError(
            f"A provision takes at most {MOST_EXAMPLES:,} examples; {name} would have {len(kept):,}."
        )
    if name not in known and "yes" not in kept.values():
        raise InputError(
            f"{unknown('provision', name, known)} A new one needs an example whose answer is yes."
        )
    add_examples(workspace, dataset, name, given.items())
    kind = "shipped" if name in known else "taught"
    return (
        f"Kept {plural(len(given), 'example')} of the {kind} provision {name}, which now has {len(kept):,}."
    )


def take_back(workspace: Workspace, dataset: str, provision: str, ids: Sequence[int] | None = None) -> str:
    """Deletes some of a provision's examples, or all."""
    name, examples = provision_name(provision), examples_of(workspace, dataset)
    if not (own := [each for each in examples if each.provision == name]):
        raise unknown("taught provision", name, sorted({each.provision for each in examples}))
    if strangers := set(ids or ()) - {each.example_id for each in own}:
        raise InputError(f"{name} has no example {min(strangers)}. See: kinfold teach {name}")
    own = [each for each in own if ids is None or each.example_id in ids]
    delete_examples(workspace, own)
    return f"Took back {plural(len(own), 'example')} of {name}."


def _shipped_provisions(workspace: Workspace, dataset: str) -> list[str]:
    """Before the first run the ontology is not known, so those of contracts are assumed."""
    try:
        with workspace.results(dataset) as store:
            is_documents = answers.has_documents(store)
            names = [each.provision for each in answers.provisions_of(store) if each.is_shipped]
    except InputError:
        return list(shipped("contracts").provisions)
    if not is_documents:
        raise InputError(f"Provisions are found in documents, and the dataset {dataset} is not documents.")
    return names


def _checked(text: str, answer: str) -> tuple[str, str]:
    text = " ".join(text.split())
    if (word := _ANSWERS.get(answer.strip().casefold())) is None:
        raise InputError(f"An example's answer is {answer!r}. Write yes, no or unrelated, or leave it empty.")
    if not re.search(r"[^\W\d_]", text):
        raise InputError(f"The example {text[:40]!r} has no word. Give a sentence or a clause.")
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"The example {text[:40]!r}… has over {MOST_CHARACTERS:,} characters. Give one clause."
        )
    return text, word


def _as_name(words: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", words.lower()))
