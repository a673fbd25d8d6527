import re
from pathlib import Path

import pytest

from docs.reference import pages
from kinfold.storage.query import user_query

ROOT = Path(__file__).parents[1]
RECIPES = re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / "recipes.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("recipe", RECIPES, ids=range(len(RECIPES)))
def test_each_recipe_gives_rows_on_the_demo(analysed, recipe):
    with user_query(analysed, recipe) as result:
        assert result.fetchall()


def test_the_references_are_those_of_the_code():
    stale = [path.name for path, text in pages().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run: python -m docs.reference"


def test_every_link_between_pages_leads_to_a_file():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
