import pytest

from kinfold.sources.documents import read_document
from tests.sources.makers import read, texts

COUNTED = "<style>p::before { content: counter(clause) '. ' }</style>"


@pytest.mark.parametrize(
    ("page", "text", "note"),
    [
        ("in <s>14</s><del>15</del>21 days", "in 21 days", "struck-out"),
        ('<span style="text-decoration: red line-through"><b>14</b></span>21', "21", "struck-out"),
        (
            "<style>.old, .x { text-decoration-line: line-through }</style><i class=old>14</i>21",
            "21",
            "struck",
        ),
        ("<style>#a { display: none } p { display: block }</style><p id=a>Secret<p>b", "b", "hidden"),
        ("<style>p { display: none !important }</style><p style='display: block'>a</p>b", "b", "hidden"),
        ("<style>@media print { p { display: none } } p:odd( { x }</style><p>a", "a", ""),
        ("<p style='visibility: hidden'>a<b style='visibility: visible'>b</b>", "b", "hidden"),
        ("<p style='font-size: 0'>a</p><font color=white>b</font>c", "c", "hidden"),
        ("<p style='color: #fff; background: navy'>a", "a", ""),
        ("$750<sup>3</sup> 33<sup>1</sup>/<sub>3</sub>", "$750³ 33 1/3", ""),
        ("<math><mfrac><mn>1</mn><mn>3</mn></mfrac></math>", "1/3", ""),
        ('<font face="Wingdings">&#254;</font>', "☑", ""),
        ("<input type=checkbox checked>a <input type=radio>b <input type=hidden value=x>", "☒ a ☐ b", ""),
        ("<select><option>Ohio<option selected>Utah</select> <input value=$9>", "Utah $9", ""),
        ('<select><option value="">Choose<option>Ohio</select> <textarea>Net</textarea>', "________ Net", ""),
        ("<ol reversed><li>Two<li>One</ol>", "2. Two 1. One", ""),
        ("<style>li { list-style-type: upper-roman }</style><ol><li>One</ol>", "I. One", ""),
        (COUNTED + "<p>Fees", "Fees", "Not read: numbers or words that a style sheet adds"),
        ("a<iframe src=terms.html></iframe>", "a", "Not read: frames"),
        ("a<img src=p1.jpg width=600 height=800>", "a", "Not read: large pictures"),
        ("a<img src=p1.jpg width=60 height=80><img src=x.png alt=Logo>", "a", ""),
        (
            "<header>Site</header><h1>Terms</h1><main>a<footer>b</footer></main>",
            "# Terms a b",
            "site's header",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_page_is_read_as_it_is_shown(page, text, note):
    found, notes = read("a.html", page.encode())
    assert found == text
    assert note in notes if note else not notes


def test_unknown_elements_stay_in_their_sentence():
    assert texts("a.html", b"<p>The <x-term>Buyer</x-term> pays <output>all</output> tax.") == [
        "The Buyer pays all tax."
    ]


def test_inline_elements_may_stay_unclosed():
    assert read("a.html", b"<font size=2>Due. " * 3000)[0] == " ".join(["Due."] * 3000)


ARCHIVE = (
    b"From: <Saved>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n boundary=b\r\n\r\n"
    b"--b\r\nContent-Type: text/html; charset=utf-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
    b"<p class=3Dx>It costs =E2=82=AC5 a d=\r\nay.\r\n--b\r\nContent-Type: text/css\r\n\r\np {}\r\n--b--\r\n"
)


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.xhtml", b"<html><head><script/><title/></head><body><a/><![CDATA[It]]> costs &euro;5 a day."),
        ("a.html", '<meta charset="UTF-16">It costs €5 a day.'.encode()),
        ("a.html", '<meta charset="UTF-16">It costs €5 a day.'.encode("utf-16")),
        ("a.html", '<?xml version="1.0" encoding="iso-8859-15"?><p>It costs €5 a day.'.encode("iso8859-15")),
        ("a.doc", b"<!-- saved --><div>It costs &euro;5 a day.</div>"),
        ("a.doc", ARCHIVE),
        ("a.mht", ARCHIVE),
        ("a.txt", b"<SEC-DOCUMENT>\n<DOCUMENT>\n<TYPE>EX-10\n<TEXT>\n<P>It costs &euro;5 a day.\n</TEXT>"),
        ("a.htm", "<DOCUMENT>\n<TYPE>EX-10\n<TEXT>\nIt costs €5 a day.\n</TEXT>\n</DOCUMENT>".encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_markup_is_never_text(name, page):
    assert read(name, page) == ("It costs €5 a day.", "")


def test_a_filings_tags_go_and_give_its_clauses_pages():
    text = (
        "<PAGE>   1\n1. Rent. It is due on the first day of\n\n          1\n"
        "<PAGE>   2\n\neach month.\n\n"
        "<TABLE>\n<S>      <C>\n2. Term. It is a year.\n</TABLE>"
    )
    clauses = read_document("a.txt", text.encode())
    assert [(c.text, c.page) for c in clauses] == [
        ("It is due on the first day of each month.", 1),
        ("It is a year.", 2),
    ]
    assert text[clauses[1].start_char : clauses[1].end_char] == "2. Term. It is a year."
