import pytest

from tests.processes import kinfold


@pytest.mark.slow
def test_an_ignored_column_stays_ignored_when_another_is_added(workspace, tmp_path):
    (table := tmp_path / "fruit.csv").write_text("fruit,grams,price,ripe\napple,180,3,yes\npear,170,2,no\n")
    for words, ignored in [
        ([table, "--ignore", "price"], ["price"]),
        (["--ignore", "ripe", "--ignore", "price"], ["price", "ripe"]),
        (["--set", "ignore=", "--ignore", "grams"], ["grams"]),
    ]:
        assert kinfold(workspace, "run", *words).returncode == 0
        assert workspace.settings("fruit").ignore == ignored
