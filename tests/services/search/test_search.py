import json
import random

import polars as pl
import pytest

from kinfold.core.errors import InputError
from kinfold.services.ask import Facilitator
from kinfold.services.search import search, steps
from kinfold.storage.publishing import publish


def places(workspace, words, **options):
    return [(hit.name, hit.citation) for hit in search(workspace, words, **options).hits]


def test_finds_by_meaning_with_citations_and_filters(described, workspace, kinfold):
    described()
    assert places(workspace.root, "liability cap")[0] == ("supply.txt", "Section 1.1")
    assert places(workspace, "vendor")[0] == ("supply.txt", "Section 1.1")
    assert places(workspace, "ending for convenience")[0] == ("leases/shop.txt", "Section 2")
    hit = search(workspace, "carve-out for personal injury").hits[0]
    assert (hit.citation, hit.heading) == ("Section 1.2(b)", "Limitation of Liability")
    assert hit.text == "Section 1.1 shall not apply to: bodily injury."

    (hit,) = search(workspace, "Ohio").hits
    assert (hit.name, hit.also_in) == ("leases/shop.txt", 1)
    both = [("leases/shop.txt", "Section 3"), ("supply.txt", "Section 2")]
    assert places(workspace, "Ohio", repeats=True) == both
    assert places(workspace, "Ohio", party="alder") == places(workspace, "Ohio", document="SUP") == both[1:]
    assert places(workspace, "Ohio", document="leases/*.txt", repeats=True) == both[:1]
    assert places(workspace, "agreement", clause_type="governing law", repeats=True) == both
    assert places(workspace, "agreement", provision="governing_law", repeats=True) == both

    code, out, err = kinfold("search", "quoka", "zebra", "--format", "json")
    (row,) = json.loads(out)
    assert (code, row["name"], row["citation"], 0 < row["score"] <= 1) == (
        0,
        "leases/shop.txt",
        "Section 1",
        True,
    )
    assert err == "No passage has “quoka”, so “quokka” stands in for it.\nNo passage has “zebra”.\n"
    assert json.loads(kinfold("search", "zebra", "--format", "json")[1]) == []
    assert "1. leases/shop.txt, Section 1, Rent" in kinfold("search", "rent'; DROP TABLE $dataset --")[1]
    for words, said in [
        (["?!"], "Give some words"),
        (["rent " * 5000], "kinfold similar"),
        (["rent", "--top", 10**6], "between 1 and"),
        (["rent", "--type", "paymnt"], "Did you mean 'payment'"),
        (["rent", "--party", "Nobody"], "the party 'Nobody'"),
        (["rent", "--cluster", "Nothing"], "no cluster"),
    ]:
        code, _, err = kinfold("search", *words)
        assert code == 2 and said in err


def test_a_run_indexes_only_what_is_new_and_gives_what_a_fresh_index_would(
    described, analyse, workspace, papers, monkeypatch
):
    monkeypatch.setattr(steps, "SEGMENT_PASSAGES", 8)
    chance, words = (
        random.Random(0),
        ["rent", "fees", "liability", "goods", "notice", "audit", "exceed", "insurance"],
    )

    def segments(analysis):
        return set(analysis.rows("SELECT segment FROM store.search_segments"))

    def results():
        return [search(workspace, word, top=100, repeats=True).hits for word in ("cap", "rent notice")]

    def write(number):
        lines = (f"{at}. The Buyer {' '.join(chance.choices(words, k=6))}." for at in range(1, 6))
        (papers / f"{number}.txt").write_text("\n\n".join(lines))

    before = segments(described())
    write(0)
    assert len(segments(described()) - before) == 1 and before & segments(described())
    for number in (1, 2, 0):
        write(number)
        (papers / "supply.txt").unlink(missing_ok=True)
        described()
    kept = results()
    assert kept[0] and "supply.txt" not in {hit.name for hit in kept[0]}
    monkeypatch.setattr(steps, "SEGMENT_PASSAGES", 1000)
    assert len(segments(analyse(papers, until="describe", force=["describe"]))) == 1
    assert results() == kept

    with workspace.writing("sample") as store:  # As results are that were made before there was an index.
        store.clear("search_segments", "search_terms")
        publish(workspace, store.connection)
    assert results() == kept


def test_a_run_erases_the_words_of_deleted_documents_and_reference_files(
    described, workspace, papers, tmp_path
):
    def holders(word):
        return [
            path.name for path in workspace.root.rglob("*") if path.is_file() and word in path.read_bytes()
        ]

    (reference := tmp_path / "reference").mkdir()
    (reference / "pets.txt").write_text("Wombats are fed at noon.")
    (reference / "rooms.txt").write_text("Rooms are cleaned daily.")
    Facilitator(workspace).set_reference(reference)
    terms = "SELECT count(*) FROM store.search_terms WHERE term = 'quokka'"
    assert described().value(terms) == 1 and holders(b"Wombats") == ["reference.npz"]
    (papers / "leases/shop.txt").unlink()
    (reference / "pets.txt").unlink()
    assert described().value(terms) == 0 and places(workspace, "quokka") == []
    assert holders(b"quokka") == holders(b"Wombats") == []
    Facilitator(workspace).ask("When are rooms cleaned?")
    assert holders(b"Rooms are")
    Facilitator(workspace).set_reference(None)
    assert holders(b"Rooms are") == []


def test_a_table_is_searched_by_its_free_text(analyse, workspace, tmp_path):
    chance, words = (
        random.Random(0),
        [
            "the",
            "driver",
            "left",
            "pallets",
            "near",
            "a",
            "gate",
            "after",
            "rain",
            "and",
            "phoned",
            "our",
            "depot",
        ],
    )
    notes = [" ".join(chance.choices(words, k=14)) for _ in range(60)]
    notes[41] += " but the freezer was broken"
    table = pl.DataFrame(
        {"order": [f"A{row}" for row in range(60)], "kg": range(60), "driver's $note": notes}
    )
    table.write_csv(path := tmp_path / "orders.csv")
    analyse(path, {"id": "order"}, until="describe")
    (hit,) = search(workspace, "freezers").hits
    assert (hit.name, hit.citation, hit.text, hit.clause_id) == ("A41", "driver's $note", notes[41], None)
    table.drop("driver's $note").write_csv(path)
    analyse(path, until="describe")
    with pytest.raises(InputError, match="nothing to search"):
        search(workspace, "freezers")
