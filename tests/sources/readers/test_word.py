import pytest

from tests.sources.makers import docx, level, numbered, paragraph, read, run, texts

RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STYLES = (
    '<w:style w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Note"><w:basedOn w:val="Aside"/></w:style>'
    '<w:style w:styleId="Gone"><w:rPr><w:strike/></w:rPr></w:style>'
)
RAISED, LOWERED = (f'<w:vertAlign w:val="{way}script"/>' for way in ("super", "sub"))


def mark(kind, data=""):
    return f'<w:r><w:fldChar w:fldCharType="{kind}">{data}</w:fldChar></w:r>'


def field(code, result=None, data="", inner=""):
    begun = mark("begin", f"<w:ffData>{data}</w:ffData>") + f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return begun + inner + ("" if result is None else mark("separate") + run(result)) + mark("end")


def math(name, **parts):
    inner = "".join(f"<m:{part}><m:r><m:t>{text}</m:t></m:r></m:{part}>" for part, text in parts.items())
    return f"<m:oMath><m:{name}>{inner}</m:{name}></m:oMath>"


def drawing(inner, inches=1):
    return (
        f'<w:r><w:drawing><a:extent cx="{inches * 914400}" cy="{inches * 914400}"/>{inner}</w:drawing></w:r>'
    )


def relations(kind, target):
    own = f'<Relationship Id="r1" Type="{RELATION}/{kind}" Target="{target}"/>'
    return {"word/_rels/document.xml.rels": f"<Relationships>{own}</Relationships>"}


CHOICES = '<w:ddList><w:result w:val="1"/><w:listEntry w:val="Ohio"/><w:listEntry w:val="Utah"/></w:ddList>'
PROMPT = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click.')}</w:sdtContent></w:sdt>"
BOX = f"<w:txbxContent>{paragraph('Boxed.')}</w:txbxContent>"
TWICE = (
    f"<mc:Choice><w:drawing>{BOX}</w:drawing></mc:Choice><mc:Fallback><w:pict>{BOX}</w:pict></mc:Fallback>"
)


@pytest.mark.parametrize(
    ("content", "text", "note"),
    [
        (run("14", "<w:strike/>") + run("21"), "21", "struck-out"),
        (run("a") + run(" 14 ", "<w:dstrike/>") + run("b"), "a b", "struck-out"),
        (run("14", '<w:rStyle w:val="Gone"/>') + run("21"), "21", "struck-out"),
        (run("14", '<w:rStyle w:val="Gone"/><w:strike w:val="0"/>'), "14", ""),
        (run("Secret", '<w:rStyle w:val="Note"/>') + run("b", '<w:vanish w:val="off"/>'), "b", "hidden"),
        (run("Secret", '<w:color w:val="FFFFFF"/>') + run("b"), "b", "hidden"),
        (run("Seen", '<w:color w:val="FFFFFF"/><w:shd w:fill="000080"/>'), "Seen", ""),
        (run("£750") + run("3", RAISED), "£750³", ""),
        (run("£750") + run("b", RAISED) + run(" 2") + run("nd", RAISED), "£750 b 2nd", ""),
        (run("66") + run("2", RAISED) + run("/") + run("3", LOWERED), "66 2/3", ""),
        (run("2") + math("f", num="a+b", den="4"), "2 (a+b)/4", ""),
        (math("sSup", e="10", sup="6") + math("rad", deg="", e="x"), "10⁶√x", ""),
        (math("m", mr="1"), "1", "layout of a formula"),
        (
            '<w:r><w:sym w:font="Symbol" w:char="F0B3"/><w:sym w:font="Wingdings 2" w:char="F052"/></w:r>',
            "≥☑",
            "",
        ),
        (run("ý", '<w:rFonts w:ascii="Wingdings"/>'), "☒", ""),
        ('<w:r><w:sym w:font="Marlett" w:char="F061"/></w:r>', "\ufffd", "symbols"),
        (field("FORMCHECKBOX", data='<w:checkBox><w:default w:val="1"/></w:checkBox>'), "☒", ""),
        (field("FORMCHECKBOX", data='<w:checkBox><w:default/><w:checked w:val="0"/></w:checkBox>'), "☐", ""),
        (field("FORMDROPDOWN", data=CHOICES), "Utah", ""),
        (field("FORMTEXT", "\u2002\u2002"), "________", ""),
        (PROMPT, "________", ""),
        (field("IF ", "Rent", inner=field("MERGEFIELD kind", "lease")), "Rent", ""),
        (field('XE "Rent"') + field(r"SYMBOL 163 \f Symbol") + field(r"EQ \f(1,4)"), "≤ 1/4", ""),
        (field(r"LISTNUM \l 4") + field(r"LISTNUM \l 4") + field(r"LISTNUM \l 5 \s 3"), "(1)(2)(c)", ""),
        (field("AUTONUM") + run(" ") + field("AUTONUM"), "1. 2.", ""),
        (run("a") + field("DOCPROPERTY Client"), "a", "DOCPROPERTY field"),
        (run("a") + mark("begin") + run("b"), "a", "a field with no end"),
        (f"<w:r><mc:AlternateContent>{TWICE}</mc:AlternateContent></w:r>", "Boxed.", ""),
        (run("a") + drawing("<a:blip/>"), "a", ""),
        (run("a") + drawing("<a:blip/>", inches=5), "a", "Not read: large pictures"),
        (run("a") + drawing("<a:chart/>"), "a", "Not read: charts"),
        (run("a") + "<w:r><w:object><a:OLEObject/></w:object></w:r>", "a", "Not read: embedded objects"),
        (run("a") + "<w:r><w:commentReference/></w:r>", "a", "comments"),
        (run("a") + "<w:novelty>b</w:novelty>", "a", "does not know (novelty)"),
    ],
    ids=lambda value: value[:20],
)
def test_a_paragraph_is_read_as_it_is_shown(content, text, note):
    found, notes = read("a.docx", docx(paragraph(content), styles=STYLES))
    assert found == text
    assert note in notes if note else not notes


def test_a_paragraphs_style_may_hide_it():
    body = paragraph("We would take less.", '<w:pStyle w:val="Note"/>') + paragraph("It holds.")
    assert texts("a.docx", docx(body, styles=STYLES)) == ["It holds."]


@pytest.mark.parametrize(
    ("name", "part"),
    [("x.htm", b"<p>No cap."), ("x.rtf", rb"{\rtf1 No cap.}"), ("x.docx", docx(paragraph("No cap.")))],
    ids=["html", "rtf", "docx"],
)
def test_an_inserted_file_is_read_in_its_place(name, part):
    body = paragraph("First.") + '<w:altChunk r:id="r1"/>' + paragraph("Last.")
    files = relations("aFChunk", f"/parts/{name}")
    assert read("a.docx", docx(body, files=files | {f"parts/{name}": part})) == ("First. No cap. Last.", "")
    assert "Not read: a file that Word inserts" in read("a.docx", docx(body, files=files))[1]


LIST = (
    f'<w:abstractNum w:abstractNumId="0">{level(0, "decimal", "%1.")}{level(1, "lowerLetter", "(%2)")}'
    '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)


def test_parts_are_found_under_any_name():
    data = docx(paragraph("It holds.", numbered(1, 0)), files=relations("numbering", "lists.xml"), lists=LIST)
    assert read("a.docx", data)[0] == "1. It holds."


def test_the_end_of_a_section_takes_no_number_and_a_field_goes_on_with_the_list():
    body = (
        paragraph("", numbered(1, 0) + "<w:sectPr/>").replace(run(""), "")
        + paragraph(run("Pay ") + field("LISTNUM") + run(" rent"), numbered(1, 0))
        + paragraph("and tax.", numbered(1, 1))
    )
    assert read("a.docx", docx(body, numbering=LIST))[0] == "1. Pay (a) rent (b) and tax."


def test_a_package_that_is_one_xml_file_is_read():
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    flat = (
        '<?xml version="1.0"?><pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">'
        f'<pkg:part pkg:name="/word/document.xml"><pkg:xmlData><w:document xmlns:w="{space}">'
        f"<w:body>{paragraph('It holds.')}</w:body></w:document></pkg:xmlData></pkg:part></pkg:package>"
    )
    assert texts("a.doc", flat.encode()) == ["It holds."]


def test_word_2003s_xml_is_read():
    spaces = {"w": "office/word/2003/wordml", "wx": "office/word/2003/auxHint", "aml": "aml/2001/core"}
    declared = " ".join(
        f'xmlns:{name}="http://schemas.microsoft.com/{path}"' for name, path in spaces.items()
    )
    lists = (
        '<w:lists><w:listDef w:listDefId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:nfc w:val="1"/>'
        '<w:lvlText w:val="%1."/></w:lvl></w:listDef>'
        '<w:list w:ilfo="1"><w:ilst w:val="0"/></w:list></w:lists>'
    )
    words = "".join(
        f'<aml:annotation w:type="Word.{change}"><aml:content>{run(text)}</aml:content></aml:annotation>'
        for change, text in (("Deletion", "14"), ("Insertion", "21"))
    )
    words += run("7", '<w:strike w:val="on"/>') + f"<w:r><w:footnote>{paragraph('Net.')}</w:footnote></w:r>"
    body = paragraph(words, '<w:listPr><w:ilvl w:val="0"/><w:ilfo w:val="1"/><wx:t wx:val="I."/></w:listPr>')
    data = f"<w:wordDocument {declared}>{lists}<w:body><wx:sect>{body}</wx:sect></w:body></w:wordDocument>"
    assert read("a.doc", data.encode())[0] == "I. 21 Net."
