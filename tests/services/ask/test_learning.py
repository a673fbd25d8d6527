import io
import json
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kinfold.core.errors import InputError
from kinfold.services.ask import Facilitator
from kinfold.services.ask.reference.passages import cut_passages
from kinfold.sources.clauses import split_clauses
from tests.services.ask.samples import write_handbook

HOTEL, UNCLEAR, SHARED = "What may a hotel room cost?", "Lodging ceiling?", "What does the manager approve?"


@pytest.fixture
def handbook(tmp_path):
    return write_handbook(tmp_path / "handbook")


@pytest.fixture
def asker(workspace, handbook):
    Facilitator(workspace).set_reference(handbook)
    return Facilitator(workspace)


def test_each_subfolder_answers_with_citations_and_needs_no_dataset(asker):
    assert [specialist.name for specialist in asker.specialists()] == ["travel", "leave"]
    answer = asker.ask(HOTEL)
    assert (answer.specialist, answer.doubts) == ("travel", ())
    assert answer.passages[0].citation == "01_travel/hotels.md, Hotel limits"
    assert asker.ask("How do I tune a piano?").specialist is None


def test_follows_the_folder_as_it_changes(asker, handbook):
    assert asker.ask("Who waters the plants?").specialist is None
    (handbook / "office").mkdir()
    (handbook / "office/plants.txt").write_text("The porter waters the plants on Fridays.")
    (handbook / "office/torn.pdf").write_bytes(b"%PDF-1.7\n\x00\x01 torn")
    answer = asker.ask("Who waters the plants?")
    assert answer.specialist == "office" and "torn.pdf" in answer.notes[0]
    shutil.rmtree(handbook)
    with pytest.raises(InputError, match="--reference"):
        asker.ask(HOTEL)


def test_a_damaged_index_is_built_again(asker, workspace):
    (workspace.private / "reference.npz").write_bytes(b"PK\x03\x04 torn")
    assert asker.ask(HOTEL).specialist == "travel"


def test_a_near_tie_goes_to_both(asker):
    answer = asker.ask(SHARED)
    assert {answer.specialist, *(other.specialist for other in answer.also)} == {"travel", "leave"}


@pytest.mark.parametrize("name", ["travel", "leave"])
def test_feedback_trains_the_router_for_similar_questions_too(asker, workspace, name):
    asker.feedback(SHARED, name, True)
    later = Facilitator(workspace)
    assert later.ask(SHARED).specialist == later.ask("Which things do managers approve").specialist == name
    asker.feedback(SHARED, name, False)
    assert later.ask(SHARED).specialist not in (name, None)


def test_a_rewording_answers_until_it_is_rejected(asker, workspace):
    assert asker.ask(UNCLEAR).specialist is None
    pairing = asker.reword(UNCLEAR, HOTEL)
    answer = Facilitator(workspace).ask("  lodging CEILING ")
    assert (answer.specialist, answer.pairing) == ("travel", pairing) and HOTEL in answer.notes[0]
    assert asker.reword("Bed budget?", UNCLEAR).second == HOTEL
    asker.reject(pairing.pairing_id)
    assert asker.ask(UNCLEAR).specialist is None and len(asker.pairings()) == 1
    for wrong in (lambda: asker.reject(pairing.pairing_id), lambda: asker.reword(HOTEL, UNCLEAR)):
        with pytest.raises(InputError):
            wrong()


def test_threads_share_a_facilitator(asker):
    asked = [HOTEL, "How many days of holiday do staff have?"] * 10
    with ThreadPoolExecutor(4) as pool:
        assert [answer.specialist for answer in pool.map(asker.ask, asked)] == ["travel", "leave"] * 10


def test_a_plug_in_joins_by_entry_point_and_a_broken_one_stops_nothing(asker, tmp_path, monkeypatch):
    (tmp_path / "canteen.py").write_text(
        "from kinfold.services.ask import Answer, Specialist\n"
        "def answer(enquiry):\n"
        "    return Answer('Soup.', 'The menu') if 'lunch' in enquiry.question.wording else None\n"
        "def specialists(setting):\n"
        "    return [Specialist('canteen', 'the menu', ['What is for lunch?'], answer)]\n"
    )
    (info := tmp_path / "canteen-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: canteen\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[kinfold.specialists]\nfood = canteen:specialists\nbad = canteen:gone\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    answer = asker.ask("Is there lunch today?")
    assert (answer.specialist, answer.text) == ("canteen", "Soup.") and "plug-in bad" in answer.notes[0]
    assert asker.ask(HOTEL).specialist == "travel"


def test_the_command(kinfold, handbook):
    assert kinfold("ask", HOTEL)[0] == 2
    assert "01_travel" in kinfold("ask", "--reference", handbook)[2]
    code, printed, _ = kinfold("ask", HOTEL)
    assert code == 0 and "Answered by: travel" in printed and "$180 a night" in printed
    assert "--reject 1" in kinfold("ask", UNCLEAR, "--means", HOTEL)[1]
    assert UNCLEAR in kinfold("ask", "--pairings")[1]
    assert json.loads(kinfold("ask", UNCLEAR, "--format", "json")[1])["pairing"]["second"] == HOTEL
    kinfold("ask", "--reject", 1)
    assert "I do not know" in kinfold("ask", UNCLEAR)[1]
    for bad in (["?"], ["x" * 1001], [HOTEL, "--specialist", "nobody"], ["--feedback", "right"]):
        code, _, error = kinfold("ask", *bad)
        assert code == 2 and error.count("\n") == 1


def test_the_prompt(kinfold, asker, monkeypatch):
    lines = [":same", UNCLEAR, HOTEL, ":same", UNCLEAR, SHARED, ":wrong leave", ":right"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    code, printed, errors = kinfold("ask")
    assert code == 0 and "confirmed to mean the same" in printed and "type :same" in errors
    assert asker.ask(SHARED).specialist == "leave"


def test_wrong_settings_are_named(asker, workspace):
    workspace.settings_file.path.write_text('[ask]\nrefrence = "x"\n')
    with pytest.raises(InputError, match="Did you mean 'reference'"):
        asker.ask(HOTEL)


def test_asking_imports_nothing_slow(asker, workspace):
    script = (
        "import sys; from kinfold.cli.main import run_command; "
        f"run_command(['ask', {HOTEL!r}, '--workspace', {str(workspace.root)!r}]); "
        "sys.exit(len({'sklearn', 'numba', 'prefect'} & set(sys.modules)))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 0 and "travel" in result.stdout


@pytest.mark.parametrize("seed", range(5))
def test_passages_are_short_and_lose_no_word(seed):
    chance = random.Random(seed)
    sizes = [chance.choice([3, 40, 900]) for _ in range(chance.randint(1, 8))]
    paragraphs = [
        " ".join(f"w{place}x{word}" for word in range(size)) + "." for place, size in enumerate(sizes)
    ]
    passages = cut_passages("notes.txt", split_clauses("\n\n".join(paragraphs)))
    kept = {word.rstrip(".") for passage in passages for word in f"{passage.title} {passage.text}".split()}
    assert kept >= {word.rstrip(".") for paragraph in paragraphs for word in paragraph.split()}
    assert max(len(passage.text.split()) for passage in passages) < 400
