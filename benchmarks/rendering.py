"""An independent check of the DOCX, RTF and HTML readers: their words and figures against LibreOffice's.

LibreOffice prints each file to PDF and poppler reads that, so nothing of Kinfold's is on that side. Words are
compared as multisets, since a page puts cells, notes and text boxes in another order.
"""

import io
import re
import subprocess
import tempfile
import unicodedata
import zipfile
from collections import Counter
from pathlib import Path

from lxml import etree

from benchmarks.harness import main, report
from kinfold.sources.documents import document_text
from kinfold.sources.formats import ReadOptions


def words(text: str) -> Counter[str]:
    """A figure keeps its separators. Letter case may be only a matter of style."""
    plain = unicodedata.normalize("NFKC", text).replace("\xad", "").casefold()
    return Counter(re.findall(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[☐☑☒≤≥$€£%]", plain))


def printed(paths: list[Path], folder: Path) -> list[str]:
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", str(folder)]
    subprocess.run([*command, *paths], check=True, capture_output=True)
    return [
        subprocess.check_output(["pdftotext", "-q", "-raw", folder / f"{path.stem}.pdf", "-"], text=True)
        for path in paths
    ]


def without_stated_differences(path: Path) -> bytes:
    """The file without what docs/documents.md says is left out. It is edited as plain markup."""
    data = path.read_bytes()
    if path.suffix == ".html":
        page = etree.HTML(data)
        hidden = "contains(translate(@style, ' ', ''), 'display:none')"
        for element in page.xpath(f"//nav | //*[@role='navigation' or {hidden}] | //button | //noscript"):
            element.clear(keep_tail=True)
        for element in page.xpath("//thead"):  # Or it is printed again on every page.
            element.tag = "tbody"
        return etree.tostring(page.getroottree(), method="html")
    if path.suffix != ".docx":
        return data
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(edited := io.BytesIO(), "w") as copy:
        for name in source.namelist():
            copy.writestr(
                name, accepted(source.read(name)) if name == "word/document.xml" else source.read(name)
            )
    return edited.getvalue()


def accepted(markup: bytes) -> bytes:
    """Without page headers and footers, the table of contents and tracked deletions."""
    document = etree.fromstring(markup)
    for element in document.xpath(
        "//w:headerReference | //w:footerReference | //w:tr[w:trPr/w:del] | //w:del[w:r] | //w:moveFrom[w:r]"
        " | //w:p[starts-with(w:pPr/w:pStyle/@w:val, 'TOC')]"
        " | //w:p[w:pPr/w:rPr/w:del and not(w:r/w:t or w:ins)] | //w:tblHeader",
        namespaces={"w": document.nsmap["w"]},
    ):
        element.getparent().remove(element)
    return etree.tostring(document)


def agree(ours: Counter[str], theirs: Counter[str]) -> bool:
    """A narrow cell breaks a long word over two lines, so one of ours may be two of theirs."""
    pieces = theirs - ours
    for word in (ours - theirs).elements():
        halves = (Counter([word[:cut], word[cut:]]) for cut in range(1, len(word)) if word.isalpha())
        if (found := next((own for own in halves if own <= pieces), None)) is None:
            return False
        pieces -= found
    return not pieces


def libreoffice_words(data: Path) -> None:
    paths = sorted(
        path
        for name in ("formats", "standard_forms")
        for path in (data / "documents" / name / "docs").iterdir()
        if path.suffix in (".docx", ".rtf", ".html")
    )
    ours = [words(document_text(path.name, path.read_bytes(), ReadOptions()).text) for path in paths]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        as_they_are = [*map(words, printed(paths, folder))]
        for path in paths:
            (folder / path.name).write_bytes(without_stated_differences(path))
        edited = [*map(words, printed([folder / path.name for path in paths], folder))]
    report("files", len(paths))
    report("words and figures that we read", sum(own.total() for own in ours))
    report("files that agree exactly", sum(a == b for a, b in zip(ours, as_they_are, strict=True)))
    report("files that agree once the stated differences are taken out", sum(map(agree, ours, edited)))
    for path, own, theirs in zip(paths, ours, edited, strict=True):
        if not agree(own, theirs):
            print(f"{path.name}: only ours {dict(own - theirs)}; only LibreOffice's {dict(theirs - own)}")


if __name__ == "__main__":
    main({"libreoffice_words": libreoffice_words})
