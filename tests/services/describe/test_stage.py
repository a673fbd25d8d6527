import re
import subprocess
import sys
from datetime import date, timedelta

import pytest
import yaml
from dateutil.relativedelta import relativedelta

from kinfold.core.edits import SetDescriptorTerm, SetKeyTerm
from kinfold.core.errors import InputError
from kinfold.ontology.language import SHIPPED
from kinfold.services.demo.contracts import generate_contracts
from kinfold.services.describe.actions.new_items import features_of_new
from kinfold.services.describe.queries.features import load_features
from kinfold.services.describe.steps import update as describing

CONTRACT = """SUPPLY AGREEMENT

This Agreement is made on {start} between {name} Ltd (the "Supplier") and Ode Foods Ltd (the "Buyer").

1. Term. This Agreement shall continue for two (2) years. It shall renew automatically for successive \
periods of {renewal} unless either party gives written notice at least thirty (30) days before \
the end of the term.

2. Assignment. The Buyer shall not assign this Agreement to a third party, nor share the mooring berth.

3. Governing Law. This Agreement is governed by the laws of Scotland.
"""
VIEWS = {
    "descriptors": "name, kind, term, weight",
    "key_terms": "name, term, value, status",
    "clauses": "name, position, clause_type",
    "mentions JOIN items USING (item_id)": "name, concept, value, start_char",
    "facts JOIN items USING (item_id)": "name, subject, relation, object",
}


def write(folder, name, start="31 January 2015", renewal="six (6) months"):
    (folder / f"{name}.txt").write_text(CONTRACT.format(name=name, start=start, renewal=renewal))


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "contracts").mkdir()
    write(folder, "Tarn")
    write(folder, "Brume")
    return folder


@pytest.fixture
def run(analyse):
    return lambda path, settings=None, **more: analyse(path, settings, until="describe", **more)


def everything(results):
    return [results.rows(f"SELECT {columns} FROM {view} ORDER BY ALL") for view, columns in VIEWS.items()]


def terms_of(results, name):
    return dict(results.rows("SELECT term, value FROM key_terms WHERE name = $name", name=f"{name}.txt"))


def test_reruns_analyse_only_new_wordings_and_equal_a_fresh_run(run, folder, monkeypatch):
    batches, analyse = [], describing.analyse
    monkeypatch.setattr(
        describing, "analyse", lambda *given: batches.append(given[-1].height) or analyse(*given)
    )
    assert run(folder).stages["describe"].rows == 2
    (folder / "copy.txt").write_bytes((folder / "Tarn.txt").read_bytes())
    write(folder, "Weft")
    (folder / "Brume.txt").unlink()
    results = run(folder)
    assert (results.stages["describe"].rows, batches) == (2, [6, 1])
    assert results.value("SELECT count(*) FROM store.bags") == 6
    stepwise = everything(results)
    monkeypatch.setattr(describing, "CLAUSES_AT_ONCE", 4)
    assert all(stepwise)
    assert everything(run(folder, force=["describe"])) == stepwise


def test_the_next_renewal_is_never_in_the_past(run, folder):
    write(folder, "Weft", renewal="ninety (90) days")
    write(folder, "Later", start="1 March 2049")
    results = run(folder)
    for name, period in (("Tarn", relativedelta(months=6)), ("Weft", relativedelta(days=90))):
        renewal = next(day for n in range(999) if (day := date(2017, 1, 31) + period * n) >= date.today())
        terms = terms_of(results, name)
        assert (terms["next_renewal"], terms["notice_deadline"]) == (
            str(renewal),
            str(renewal - timedelta(30)),
        )
    assert terms_of(results, "Later")["next_renewal"] == "2051-03-01"


def test_corrections_apply_and_can_be_undone(run, folder, workspace):
    before = everything(results := run(folder))
    item = results.value("SELECT item_id FROM items WHERE name = 'Tarn.txt'")
    for edit in (
        SetKeyTerm(item_id=item, term="effective_date", value="2016-05-01"),
        SetKeyTerm(item_id=item, term="governing_law", value=""),
        SetKeyTerm(item_id=999, term="title", value="gone"),
        SetDescriptorTerm(item_id=item, term="buyer", present=False),
        SetDescriptorTerm(item_id=item, term="urgent", present=True),
    ):
        workspace.edits.add("sample", edit)
    results = run(folder)
    terms = terms_of(results, "Tarn")
    assert (results.stages["describe"].rows, terms["expiry_date"], terms["governing_law"]) == (
        1,
        "2018-05-01",
        None,
    )
    own = {term for (term,) in results.rows("SELECT term FROM descriptors WHERE item_id = $item", item=item)}
    assert own & {"buyer", "urgent", "governing law: Scotland"} == {"urgent"}
    workspace.edits.delete_all("sample")
    assert everything(run(folder)) == before


def test_suggested_terms_work_when_pasted_and_an_edited_file_is_noticed(run, folder, kinfold, tmp_path):
    run(folder)
    code, suggestions, _ = kinfold("ontology", "suggest")
    assert code == 0
    assert "mooring berth" in suggestions
    assert "buyer" not in suggestions
    (own := tmp_path / "own.yaml").write_text(suggestions)
    count = "SELECT count(*) FROM mentions WHERE concept = $concept"
    assert run(folder, {"describe.ontology": str(own)}).value(count, concept="mooring berth") == 2
    assert run(folder).stages["describe"].outcome == "reused"
    own.write_text(suggestions + "  food:\n")
    assert (results := run(folder)).value(count, concept="food") == 2
    assert results.value("SELECT count(*) FROM changes WHERE kind = 'ontology_changed'") == 2


def test_generated_policies(run, tmp_path):
    (folder := tmp_path / "policies").mkdir()
    contracts = list(generate_contracts(12, odd_share=0))
    for contract in contracts:
        (folder / contract.name).write_text(contract.text)
    results = run(folder)
    assert results.value("SELECT name FROM store.ontologies") == "motor-insurance"
    lacking = results.rows("SELECT DISTINCT term FROM key_terms WHERE value IS NULL ORDER BY term")
    # Breakdown policies have no level of cover.
    details = yaml.safe_load((SHIPPED / "contracts/review_details.yaml").read_bytes())["key_terms"]
    assert [term for (term,) in lacking if term not in details] == ["cover", "last_updated"]
    for contract in contracts:
        terms = terms_of(results, contract.name.removesuffix(".txt"))
        for term in ("premium", "excess"):
            written = re.search(rf"(?im)^\d+\. [\w ]*{term}\..*?£([\d,.]+\d)", contract.text)[1]
            assert float(terms[term].removesuffix(" GBP")) == float(written.replace(",", ""))


def test_text_that_no_ontology_covers_has_its_own_terms(run, tmp_path):
    (folder := tmp_path / "notes").mkdir()
    (folder / "one.txt").write_text(
        "Knead the dough, then rest the dough beside the warm ovens for two hours."
    )
    results = run(folder)
    assert results.value("SELECT name FROM store.ontologies") == "general"
    assert {("dough",), ("oven",)} <= set(results.rows("SELECT term FROM descriptors WHERE kind = 'word'"))


def test_a_new_document_is_described_like_a_stored_one(run, folder, workspace):
    (folder / "Brume.txt").unlink()
    run(folder)
    with workspace.results() as store:
        stored, new = load_features(store), features_of_new(workspace, store, folder / "Tarn.txt")
    assert stored.columns.row(0, named=True) == {
        "notice period (days)": 30,
        "renewal (months)": 6,
        "term (months)": 24,
    }
    assert new.columns.equals(stored.columns)
    assert new.terms.equals(stored.terms)


def test_free_text_columns_and_then_baskets(run, tmp_path, workspace):
    (table := tmp_path / "table.csv").write_text(
        'size,"^a ""note$"\n1,Parcels were late and cost £5\n2,\n3,The driver was late\n'
    )
    results = run(table, {"ingest.types": {'^a "note$': "text"}})
    assert results.rows("SELECT column_name, value, unit FROM mentions") == [('^a "note$', "5", "GBP")]
    assert results.value("SELECT count(*) FROM descriptors WHERE term = 'late'") == 2
    with workspace.results() as store:
        assert features_of_new(workspace, store, table).terms.equals(load_features(store).terms)
    (baskets := tmp_path / "baskets.txt").write_text("tea,jam,tea\nmilk,tea\n")
    results = run(baskets, {"ingest.types": {}, "ingest.kind": "baskets"})
    assert results.rows("SELECT term FROM descriptors ORDER BY 1") == [
        ("jam",),
        ("milk",),
        ("tea",),
        ("tea",),
    ]
    assert results.rows("FROM mentions") == []


def test_a_plain_table_needs_no_spacy(tmp_path):
    (tmp_path / "table.csv").write_text("a,b\n1,x\n2,y\n3,x\n")
    code = (
        "import sys; from benchmarks.harness import analysed\n"
        "with analysed(sys.argv[1], until='describe'): sys.exit('spacy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, tmp_path / "table.csv"], check=False).returncode == 0


def test_a_trained_pipeline_adds_names(run, folder, tmp_path):
    import spacy

    nlp = spacy.blank("xx")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "ORG", "pattern": "Ode Foods"}])
    nlp.to_disk(tmp_path / "pipeline")
    results = run(folder, {"describe.pipeline": str(tmp_path / "pipeline")})
    assert results.rows("SELECT text FROM mentions WHERE concept = 'organisation'") == [("Ode Foods",)] * 2
    with pytest.raises(InputError, match="no spaCy pipeline 'absent_pipeline'"):
        run(folder, {"describe.pipeline": "absent_pipeline"})


def test_one_wording_has_each_documents_own_dollar(run, folder):
    for name, words in (("Tarn", "Canadian dollars"), ("Brume", "cash")):
        with (folder / f"{name}.txt").open("a") as file:
            file.write(f"\n4. Fee. The fee is $5.\n\n5. Money. All amounts are in {words}.\n")
    units = "SELECT name, unit FROM mentions JOIN items USING (item_id) WHERE concept = 'money'"
    assert dict(run(folder).rows(units)) == {"Tarn.txt": "CAD", "Brume.txt": "USD"}
