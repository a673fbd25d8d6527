import subprocess

import pytest
from docx import Document

from kinfold.core.errors import InputError
from kinfold.sources.readers import office
from tests.sources.makers import compound_file, read

needs_libreoffice = pytest.mark.skipif(not office.libreoffice(), reason="needs LibreOffice")
BROKEN = compound_file({"WordDocument": bytes(600)})


@needs_libreoffice
@pytest.mark.parametrize("format_", ["doc", "odt"])
def test_other_word_processors_files_read_like_docx(format_, tmp_path):
    own = (document := Document()).add_paragraph("Müller pays in ", "List Number")
    own.add_run("14").font.strike = True
    own.add_run("21 days.")
    document.save(source := tmp_path / "a.docx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    options = ["--headless", "--convert-to", format_, "--outdir", tmp_path / "out"]
    subprocess.run([office.libreoffice(), profile, *options, source], check=True, capture_output=True)
    (saved,) = (tmp_path / "out").iterdir()
    assert read("a.doc", saved.read_bytes()) == (
        "1. Müller pays in 21 days.",
        "Left out on purpose: struck-out text.",
    )


@needs_libreoffice
def test_a_damaged_file_is_not_taken_for_text():
    with pytest.raises(InputError, match="LibreOffice cannot open it"):
        read("a.doc", BROKEN)


def test_without_libreoffice_the_remedy_is_given(monkeypatch):
    monkeypatch.setattr(office, "libreoffice", lambda: None)
    with pytest.raises(InputError, match=r"apt install libreoffice-writer.*save the file as DOCX"):
        read("a.doc", BROKEN)
