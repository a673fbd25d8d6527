import pytest

from kinfold.sources.language import language_of
from kinfold.sources.readers.pages.nonsense import looks_like_nonsense
from tests.sources.makers import CONTRACT

OTHERS = {
    "de": "Der Lieferant liefert die Waren binnen 30 Tagen. Dieser Vertrag unterliegt deutschem Recht.",
    "nl": "De leverancier levert de goederen binnen dertig dagen of zoveel eerder als mogelijk of nodig is.",
    "pl": "Dostawca dostarczy towary w ciągu trzydziestu dni, to jest do końca miesiąca, i to wszystko.",
    "zh": "供应商应在收到订单后三十天内交付货物。本合同适用中华人民共和国法律。",
}


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("times", [1, 40])
def test_another_language_is_named_and_is_no_nonsense(language, times):
    text = "Master Agreement\n\n" + f"{OTHERS[language]}\n\n" * times
    assert language_of(text) == language
    assert not looks_like_nonsense(text)


@pytest.mark.parametrize(
    "text",
    [
        CONTRACT,
        CONTRACT.upper(),
        f"{OTHERS['de'] * 8}\n\n{CONTRACT}\n\n" * 5,
        "Widget 5.00 Bolt 2.00 Gasket 1.25 Flange 9.00 Valve 12.00 Pump 300.00 Sensor 4",
        "Up.",
    ],
    ids=["plain", "capitals", "two languages", "price list", "short"],
)
def test_english_is_assumed_unless_it_is_clearly_missing(text):
    assert language_of(text) == "en"
