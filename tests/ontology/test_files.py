from pathlib import Path

import pytest

from kinfold.core.errors import InputError
from kinfold.ontology.checks import shared_phrases
from kinfold.ontology.files import load_ontology, shipped, shipped_names
from tests.ontology.reading import describe, terms

SKOS = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:boat a skos:Concept; skos:prefLabel "boat"@en, "Boot"@de; skos:altLabel "craft"@en-GB;
    skos:narrower :yawl; skos:broader :yawl .
:yawl a skos:Concept; skos:prefLabel "yawl"@en .
"""


def written(folder, text, name="own.yaml"):
    (folder / name).write_text(text)
    return folder / name


def test_the_shipped_ontologies_are_sound_and_large():
    assert [list(shared_phrases(shipped(name))) for name in shipped_names()] == [[], [], []]
    assert len(shipped("motor-insurance").concepts) > 400
    assert len(shipped("motor-insurance").relations) > 37


def test_an_extension_adds_to_its_base(tmp_path):
    written(
        tmp_path,
        "extends: contracts\nconcepts:\n  demurrage: {is_a: fee}\n  supplier: [chandler, no]\n",
        "base.yaml",
    )
    own = (
        "extends: base.yaml\nkey_terms:\n  demurrage:\n    type: money\n    patterns:\n      5: "
        "[<demurrage> .. <money>]\n"
    )
    ontology = load_ontology(written(tmp_path, own))
    assert ontology.phrases_of("supplier") == ["supplier", "vendor", "chandler", "no"]
    text = "The chandler shall pay demurrage of £90 a day."
    assert describe(text, ontology=ontology).facts.select("subject", "object").rows() == [
        ("supplier", "demurrage")
    ]
    assert terms(text, ontology=ontology)["demurrage"] == ("90 GBP", "stated")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "concepts:\n  boat: {is_a: vesel}\n  vessel:",
            "concepts: boat: There is no concept 'vesel'. Did you mean 'vessel'",
        ),
        ("concepts:\n  a: {is_a: b}\n  b: {is_a: a}", "concepts: a: `is_a` goes in a circle"),
        ("concepts:\n  boat:\n  boat:", "line 3: 'boat' is given twice"),
        ("concepts:\n  boat: {phrase: [x]}", "concepts: boat: phrase: there is no such field"),
        ("concepts:\n  boat: {phrases: craft}", "concepts: boat: phrases: write a list"),
        ("concepts:\n  boat: {attributes: {size: metres}}", "concepts: boat: attributes: size"),
        ("concepts:\n  boat: ['--']", "concepts: boat: The phrase '--' has no word"),
        ("concepts: [boat]", "concepts: entries: write each as"),
        ("concept:\n  boat:", "Did you mean 'concepts'"),
        ("relations:\n  moor: {domain: [skipper]}", "relations: moor: There is no concept 'skipper'"),
        ("clause_types:\n  mooring: {cues: {4: ['(a|b .. c']}}", "clause_types: mooring: In the pattern"),
        (
            "key_terms:\n  size: {patterns: {4: [is <metres>]}}",
            "key_terms: size: There is no value type or concept",
        ),
        ("extends: own.yaml", "leads back to this file"),
        ("extends: contract", "Did you mean 'contracts'"),
        ("concepts: {a: [", "Correct the YAML"),
        ("concepts:\n  a: &x\n    kinds:\n      b: *x", "Correct the YAML"),
        ("", "is not an ontology"),
    ],
)
def test_an_error_names_the_file_and_the_entry(tmp_path, text, message):
    with pytest.raises(InputError) as error:
        load_ontology(written(tmp_path, text))
    assert "own.yaml" in str(error.value)
    assert message in str(error.value)


def test_marks_in_a_phrase_are_only_text(tmp_path):
    ontology = load_ontology(
        written(tmp_path, "concepts:\n  C++ (ISO):\n  crew:\nrelations:\n  moor: ['tie (up', 'a|b']")
    )
    found = describe("The crew must tie up C++ (ISO).", ontology=ontology)
    assert found.facts.select("subject", "relation", "object").rows() == [("crew", "moor", "C++ (ISO)")]


def test_check_lists_every_fault(kinfold, tmp_path):
    code, out, errors = kinfold(
        "ontology", "check", written(tmp_path, "concepts:\n  a: {is_a: x}\n  b: {is_a: y}")
    )
    assert (code, len(errors.splitlines())) == (2, 2)
    assert "2 faults" in out
    code, out, _ = kinfold("ontology", "check")
    assert (code, out.count("No faults")) == (0, 3)


@pytest.mark.parametrize("ending", ["ttl", "rdf"])
def test_skos_comes_back_whole(kinfold, tmp_path, ending):
    assert kinfold("ontology", "export", "motor-insurance", "-o", tmp_path / f"motor.{ending}")[0] == 0
    assert kinfold("ontology", "import", tmp_path / f"motor.{ending}", "-o", tmp_path / "back.yaml")[0] == 0
    before, after = (
        ontology.model_dump(exclude={"name"})
        for ontology in (shipped("motor-insurance"), load_ontology(tmp_path / "back.yaml"))
    )
    for concept in before["concepts"].values():
        concept["phrases"].sort()
    assert after == before


def test_importing_others_skos(kinfold, tmp_path):
    words = ("ontology", "import", written(tmp_path, SKOS, "boats.ttl"), "-o", tmp_path / "boats.yaml")
    code, _, notes = kinfold(*words)
    ontology = load_ontology(tmp_path / "boats.yaml")
    assert (code, list(ontology.concepts), ontology.phrases_of("boat")) == (
        0,
        ["boat", "yawl"],
        ["boat", "craft"],
    )
    assert "no circle" in notes
    assert "exists" in kinfold(*words)[2]
    assert (
        kinfold("ontology", "import", written(tmp_path, "<<", "bad.ttl"), "-o", tmp_path / "bad.yaml")[0] == 2
    )


def test_the_manuals_example_works(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/ontology.md").read_text("utf-8")
    ontology = load_ontology(written(tmp_path, manual.split("```yaml")[1].split("```")[0]))
    text = (
        "Laytime shall count from noon. The Charterer must moor the barge or pay demurrage of $900 per day."
    )
    found = describe(text, ontology=ontology)
    assert found.clause_types[-1] == "laytime"
    assert ("charterer", "berth", "vessel") in found.facts.select("subject", "relation", "object").rows()
    assert found.figures == {"demurrage rate (USD)": 900}
