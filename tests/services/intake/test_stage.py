import os
import shutil
from datetime import date

import pytest

from kinfold.core import limits
from kinfold.core.errors import InputError, KinfoldError
from kinfold.services.intake.actions.new_records import read_new_records
from kinfold.services.intake.steps import documents as document_intake
from kinfold.sources import files
from kinfold.sources.batches import Batch, Document, read_batch
from kinfold.sources.clauses import split_clauses
from kinfold.sources.formats import ReadOptions
from tests.sources.makers import CONTRACT, docx, mail, paragraph, zipped


@pytest.fixture
def ingest(analyse):
    return lambda path, settings=None, **options: analyse(path, settings, until="ingest", **options)


@pytest.fixture
def folder(tmp_path):
    (root := tmp_path / "contracts" / "old").mkdir(parents=True)
    for name in ("a.txt", "b.txt", "old/c.txt"):
        (root.parent / name).write_text(CONTRACT.replace("depot", name))
    return root.parent


def ids(result):
    return dict(result.rows("SELECT name, item_id FROM items"))


def skipped(result):
    return dict(result.rows("SELECT source, detail FROM intake WHERE outcome = 'skipped'"))


def stored(result):
    return result.rows(
        "SELECT name, position, heading, text FROM store.items JOIN store.clauses USING (content_id) "
        "JOIN store.wordings USING (wording_id) ORDER BY ALL"
    ), result.rows("SELECT (SELECT count(*) FROM store.clauses), (SELECT count(*) FROM store.wordings)")


def test_files_are_followed_from_run_to_run(ingest, folder):
    first = ids(ingest(folder))
    assert ingest(folder).stages["ingest"].outcome == "reused"
    (folder / "a.txt").rename(folder / "old/moved.txt")
    (folder / "b.txt").write_text(CONTRACT.replace("depot", "yard!"))
    (folder / "old/c.txt").unlink()
    shutil.copy(folder / "b.txt", folder / "copy.txt")
    result = ingest(folder)
    assert ids(result) == {"old/moved.txt": first["a.txt"], "b.txt": first["b.txt"], "copy.txt": 4}
    assert result.stages["ingest"].rows == 2
    assert result.rows("SELECT detail FROM changes WHERE run_id = 3 ORDER BY kind") == [
        ("Added document copy.txt",),
        ("Changed document b.txt",),
        ("Removed document old/c.txt",),
        ("Renamed document a.txt to old/moved.txt",),
    ]
    assert (
        result.value("SELECT detail FROM intake WHERE source = 'copy.txt' AND outcome = 'note'")
        == "A duplicate of b.txt."
    )
    assert stored(result) == stored(ingest(folder, force=["ingest"]))


def test_a_file_saved_again_unchanged_is_nothing_new(ingest, folder):
    ingest(folder)
    (folder / "a.txt").write_bytes((folder / "a.txt").read_bytes())
    assert ingest(folder).stages["ingest"].outcome == "reused"


def test_in_a_large_source_an_edit_is_noticed_though_size_and_time_are_the_same(ingest, folder, monkeypatch):
    monkeypatch.setattr(files, "_HASHED_FILES", 1)
    ingest(folder)
    assert ingest(folder).stages["ingest"].outcome == "reused"
    before = (path := folder / "a.txt").stat()
    path.write_text(path.read_text().replace("dry", "wet"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert ingest(folder).stages["ingest"].rows == 1


def test_batches_in_other_processes_give_the_same(ingest, folder, monkeypatch):
    whole = stored(ingest(folder))
    monkeypatch.setattr(document_intake, "_BATCH_BYTES", 1)
    assert stored(ingest(folder, force=["ingest"])) == whole


@pytest.mark.parametrize("left", [None, [], [".DS_Store"], ["broken.pdf"]])
def test_a_missing_or_emptied_source_fails_and_keeps_the_results(ingest, folder, left):
    result = ingest(folder)
    before = stored(result)
    shutil.rmtree(folder)
    if left is not None:
        folder.mkdir()
        for name in left:
            (folder / name).write_text("x")
    with pytest.raises(KinfoldError, match=r"contracts|broken"):
        ingest(folder)
    assert stored(result) == before


def test_a_document_that_cannot_be_read_just_now_keeps_its_id(ingest, folder):
    (folder / "d.docx").write_bytes(whole := docx(paragraph("It holds.")))
    first = ids(ingest(folder))
    (folder / "d.docx").write_bytes(whole[:100])
    assert "d.docx" in skipped(ingest(folder))
    (folder / "d.docx").write_bytes(whole)
    assert ids(ingest(folder)) == first


def test_litter_and_the_workspace_are_no_documents(ingest, tmp_path, folder):
    for name in ("~$a.docx", ".hidden.txt", "Thumbs.db", "photo.jpg"):
        (folder / name).write_text("x")
    (folder / "loop").symlink_to(folder)
    result = ingest(tmp_path)
    assert sorted(ids(result)) == ["contracts/a.txt", "contracts/b.txt", "contracts/old/c.txt"]
    assert list(skipped(result)) == ["contracts/photo.jpg"]
    assert ingest(tmp_path).stages["ingest"].outcome == "reused"


def test_archives_and_attachments(ingest, tmp_path):
    deep = zipped({"deep.txt": "Far down."})
    for _ in range(limits.NESTING):
        deep = zipped({"more.zip": deep})
    members = {
        "../../up.txt": "Up.",
        "/root.txt": "Root.",
        "__MACOSX/._a.txt": "x",
        "bad.zip": "x",
        "deep.zip": deep,
    }
    members |= {"in.zip": zipped({"a.txt": "Inner."}), "mail.eml": mail(docx(paragraph("Attached.")))}
    (archive := tmp_path / "all.zip").write_bytes(zipped(members))
    result = ingest(archive)
    assert sorted(ids(result)) == ["in.zip/a.txt", "mail.eml", "mail.eml/deal.docx", "root.txt", "up.txt"]
    assert sorted(detail[:17] for detail in skipped(result).values()) == [
        "It is damaged or ",
        "It is packed more",
    ]
    assert not list(tmp_path.rglob("up.txt"))


def test_files_past_a_limit_are_skipped(ingest, folder, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_ALLOWANCE", 1000)
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 5000)
    (folder / "swollen.zip").write_bytes(zipped({"a.txt": "a" * 1_000_000}))
    (folder / "long.txt").write_text("word " * 2000)
    reasons = skipped(ingest(folder))
    assert "200 times its size" in reasons["swollen.zip"]
    assert "the limit is" in reasons["long.txt"]


def test_labels_give_documents_columns(ingest, folder):
    (labels := folder / "labels.csv").write_text("kind,file,fee\nroad,A.TXT,5\nsea,c,7\nair,gone.txt,9\n")
    settings = {"ingest.labels": str(labels), "target": "kind"}
    result = ingest(folder, settings)
    assert result.rows(
        "SELECT name, kind, fee FROM items JOIN data.sample USING (item_id) ORDER BY name"
    ) == [
        ("a.txt", "road", 5),
        ("b.txt", None, None),
        ("old/c.txt", "sea", 7),
    ]
    assert "Target kind: road (1) and sea (1); 1 without a value." in result.value(
        "SELECT summary FROM store.stages"
    )
    labels.write_text("kind,file\nrail,b.txt\n")
    assert ingest(folder, settings).value("SELECT max(kind) FROM data.sample") == "rail"


def test_rows_keep_their_ids_when_sorted_or_joined_by_others(ingest, tmp_path):
    (table := tmp_path / "t.csv").write_text("city,n\nOslo,1\nRome,2\nRome,2\nBern,3\n")
    ingest(table)
    table.write_text("n,city\n0.5,Riga\n3,Bern\n2,Rome\n1,Oslo\n")
    result = ingest(table)
    assert ids(result) == {"1": 5, "2": 4, "3": 2, "4": 1}
    assert result.stages["ingest"].rows == 1
    assert result.rows("SELECT item_id, city FROM data.sample") == [
        (5, "Riga"),
        (4, "Bern"),
        (2, "Rome"),
        (1, "Oslo"),
    ]


def test_rows_with_an_id_keep_it_through_changes(ingest, tmp_path):
    (table := tmp_path / "t.csv").write_text("Item_ID,n\n007,1\n7,2\n")
    ingest(table, {"id": "Item_ID"})
    table.write_text("Item_ID,n\n8,1\n7,2\n007,9\n")
    result = ingest(table)
    assert (ids(result), result.stages["ingest"].rows) == ({"007": 1, "7": 2, "8": 3}, 2)
    table.write_text("Item_ID,n\n7,1\n7,2\n")
    with pytest.raises(InputError, match=r"'7' occurs more than once.*--group"):
        ingest(table)


def test_guesses_are_recorded_and_pointed_to(ingest, tmp_path):
    (table := tmp_path / "t.csv").write_bytes("city,n\nKöln,1\nRome,2\n".encode("cp1252"))
    result = ingest(table)
    assert "read as cp1252" in result.value("SELECT string_agg(detail) FROM intake WHERE outcome = 'note'")
    assert "guessed for encoding" in result.value("SELECT hints[1] FROM store.stages")
    assert ingest(table, {"ingest.encoding": "cp1252"}).value("SELECT hints FROM store.stages") == []


def test_the_summary_shows_a_guessed_encoding_and_its_setting(ingest, tmp_path):
    (path := tmp_path / "pay.csv").write_bytes("kind,sum\nčástka,1\nfee,2\n".encode("cp1250"))
    summary = ingest(path).rows("SELECT summary FROM store.stages")[0][0]
    assert any("cp1252, as in 'èástka'" in line and "--set ingest.encoding=" in line for line in summary)
    result = ingest(path, {"ingest": {"encoding": "cp1250"}})
    assert "cp1252" not in str(result.rows("SELECT summary FROM store.stages"))


def test_a_batch_lacks_only_the_wordings_of_earlier_ones_in_its_series():
    def wordings(series, number):
        batch = Batch(series, number, [Document(1, "a.txt", CONTRACT.encode())])
        return read_batch(batch, ReadOptions()).wordings.height

    whole = len(split_clauses(CONTRACT))
    order = [("a", 5), ("a", 6), ("a", 5), ("a", 2), ("b", 7)]
    assert [wordings(*batch) for batch in order] == [whole, 0, whole, whole, whole]


def test_any_column_name_is_kept(ingest, tmp_path):
    names = ['say "hi"', "^.*$", "*", "$dataset", "own", "c1", "name", "a?b"]
    header = ",".join('"' + name.replace('"', '""') + '"' for name in names)
    (table := tmp_path / "t.csv").write_text(f"{header}\n1,a,2,b,3,c,4,d\n5,e,6,f,7,g,8,h\n")
    result = ingest(table, {"target": "^.*$"})
    assert result.frame("FROM data.sample").columns == ["item_id", *names]
    with result.workspace.results("sample") as store:
        assert read_new_records(store, table).to_dict(as_series=False)["*"] == [2, 6]


def test_a_source_may_change_its_kind(ingest, tmp_path, folder):
    ingest(folder)
    (baskets := tmp_path / "b.txt").write_text("1 2 3\n2\n3 1\n2 1 4 5\n")
    result = ingest(baskets)
    assert result.value("SELECT kind FROM store.sources") == "baskets"
    assert stored(result)[1] == [(0, 0)]
    assert min(ids(result).values()) == 4
    assert ingest(folder).value("SELECT count(*) FROM store.columns") == 0


def test_new_records_are_read_like_the_datasets_own(ingest, tmp_path):
    (table := tmp_path / "t.csv").write_text(
        "city;area;sent;kg;paid\nOslo;01;25/04/2026;1,5;true\nRome;12;01/02/2026;2;false\n"
    )
    (new := tmp_path / "new.csv").write_text("KG;other;area;sent;city;paid\n1.250;x;12;03/04/2026;OSLO;Yes\n")
    with ingest(table).workspace.results("sample") as store:
        found = read_new_records(store, new)
        assert found.to_dicts() == [
            {"city": "Oslo", "area": "12", "sent": date(2026, 4, 3), "kg": 1250.0, "paid": True}
        ]
        new.write_text("kg,sent,paid\n,,\n3,,\n")
        assert read_new_records(store, new).schema == {
            name: found.schema[name] for name in ("sent", "kg", "paid")
        }
        new.write_text("a,b\n1,2\n")
        with pytest.raises(InputError, match="none of the dataset's columns"):
            read_new_records(store, new)


def test_new_baskets_come_as_lines_or_as_order_lines(ingest, tmp_path):
    (table := tmp_path / "t.csv").write_text("order,product\n1,Tea\n1,Milk\n2,Tea\n")
    (new := tmp_path / "new.csv").write_text("tea,jam\n")
    with ingest(table, {"ingest.basket": "order", "ingest.item": "product"}).workspace.results(
        "sample"
    ) as store:
        assert read_new_records(store, new)["items"].to_list() == [["Tea", "jam"]]
        assert read_new_records(store, table)["items"].to_list() == [["Milk", "Tea"], ["Tea"]]
