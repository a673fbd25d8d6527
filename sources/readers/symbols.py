"""The characters that symbol fonts draw in place of letters."""

UNKNOWN = "\ufffd"
TICKED, UNTICKED = "☒", "☐"


def _table(rows: dict[int, str]) -> dict[int, str]:
    return {first + n: symbol for first, row in rows.items() for n, symbol in enumerate(row)}


_FONTS = {
    "symbol": _table({
        0x20: " !∀#∃%&∋()*+,-./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
        0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",
    }),
    "wingdings": _table({
        0x20: " ", 0x28: "☎✆✉✉", 0x4A: "☺😐☹", 0x6C: "●○■□☐☐☐☐••◆•◆☒", 0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x9E: "•••○○○◉◎○•☐", 0xAB: "★", 0xD8: "•", 0xDF: "←→↑↓", 0xE7: "←→↑↓", 0xEF: "⇦⇨", 0xFB: "✗✓☒☑",
    }),
    "wingdings 2": _table({0x20: " ", 0x2A: "☐", 0x4F: "✗✓☒☑☒☒", 0x95: "••●●○○○○◉◉•▪■■☐☐☐☐"}),
    "wingdings 3": _table({0x20: " "}),
    "webdings": _table({0x20: " ", 0x61: "✓", 0x63: "☐", 0x72: "✗"}),
    "zapfdingbats": _table({0x20: " ", 0x33: "✓✓✗✗✗✗", 0x48: "★", 0x6C: "●○■☐☐☐☐▲▼◆"}),
}  # fmt: skip


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS


def in_font(text: str, font: str) -> str:
    """The text as the font draws it. Word keeps a symbol's code either as it is, or moved up to U+F000."""
    table = _FONTS.get(font.lower())
    if table is None:
        return text
    return "".join(
        table.get(code & 0xFF, UNKNOWN) if code >> 8 in (0, 0xF0) and code > 0x20 else chr(code)
        for code in map(ord, text)
    )


def box(is_ticked: bool) -> str:
    return TICKED if is_ticked else UNTICKED
