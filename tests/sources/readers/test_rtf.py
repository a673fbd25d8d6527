import pytest

from tests.sources.makers import read, texts

HEAD = (
    rb"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0 Times;}{\f1\fcharset238 Arial CE;}{\f2\fcharset2 Symbol;}"
    rb"{\f3\fcharset128{\*\panose 02}Mincho;}}{\colortbl;\red255\green255\blue255;}{\info{\title Draft}}"
)
TICK = rb"{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1\ffres%d\ffdefres1}}}{\fldrslt}}"
CHOICE = (
    rb"{\field{\*\fldinst FORMDROPDOWN{\*\formfield{\fftype2\ffres1{\*\ffl Ohio}{\*\ffl Utah}}}}{\fldrslt}}"
)


@pytest.mark.parametrize(
    ("content", "text", "note"),
    [
        (rb"in \deleted ten \deleted0 two days", "in two days", "deletions"),
        (rb"{\deleted a {\b b} c\par}d", "d", "deletions"),
        (rb"{\mvf Moved. }Stays. {\mvt Moved.}", "Stays. Moved.", "deletions"),
        (rb"a\v  secret\plain  b", "a b", "hidden"),
        (rb"a{\cf1  secret}", "a", "hidden"),
        (rb"{\strike 14}{\striked1 15}21", "21", "struck-out"),
        (rb"$750{\super 3} CO\sub 2\nosupersub 4", "$750³ CO₂4", ""),
        (rb"Fee.{\footnote\pard Net of tax.} Due.\par Next.", "Fee. Due. Net of tax. Next.", ""),
        (rb"a{\shp{\*\shpinst{\sp{\sn fill}{\sv 1}}{\shptxt Boxed.\par}}{\shprslt Boxed.}}", "a Boxed.", ""),
        (rb'A HYPERLINK {\field{\*\fldinst HYPERLINK "x"}{\fldrslt here}}', "A HYPERLINK here", ""),
        (rb"{\field{\*\fldinst IF {\field{\*\fldinst REF a}{\fldrslt 1}} = 1}{\fldrslt Rent}}", "Rent", ""),
        (TICK % 0 + TICK % 1 + TICK % 25 + CHOICE, "☐☒☒Utah", ""),
        (rb"{\field{\*\fldinst FORMCHECKBOX}{\fldrslt}}", "________", "what is ticked"),
        (rb"{\f1 \'a3\'f3d\'9f} {\f2 \'a3} {\f3 \'8c\'5f\'96\'f1} \'a3", "Łódź ≤ 契約 £", ""),
        (rb"\u8364?5 {\uc2\u321\'41\'42x} \u-10179?\u-8704?", "€5 Łx 😀", ""),
        (rb"a\~b\-c\_d \{e\} \\", "a bc-d {e} \\", ""),
        (rb"{\mmath{\*\moMath{\mf{\mfPr}{\mnum{\mr 1}}{\mden{\mr 3}}}}{\mmathPict x}}", "1/3", ""),
        (rb"{\header Draft\par}a{\*\unheard of}{\*\annotation Why?}", "a", "comments"),
        (rb"a{\pict\picwgoal9000\pichgoal9000\bin3 }{}}b", "ab", "Not read: large pictures"),
        (rb"a{\object{\*\objdata 00}{\result b}}", "ab", "Not read: embedded objects"),
        (rb"\ls1 It holds.\par", "It holds.", "Not read: automatic list numbers"),
        (rb"{a", "a", "breaks off"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_text_is_read_as_it_is_shown(content, text, note):
    found, notes = read("a.rtf", HEAD + content + b"}")
    assert found == text
    assert note in notes if note else not notes


def test_lines_that_end_like_paragraphs_are_joined_only_if_they_run_on():
    lines = [
        "The goods stay dry for as long as they are in the shed, and the",
        "carrier answers for any loss.",
    ]
    assert texts("a.rtf", HEAD + "\\par ".join(lines).encode() + b"}") == [" ".join(lines)]
    lines = ["The goods stay dry for as long as they are in the carrier's shed.", "It answers for any loss."]
    assert texts("a.rtf", HEAD + "\\par ".join(lines).encode() + b"}") == lines
