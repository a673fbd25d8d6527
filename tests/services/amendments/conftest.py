import pytest


@pytest.fixture
def run(tmp_path, analyse):
    """run(master=text, ...) makes the folder hold just these documents, and describes them."""
    (folder := tmp_path / "contracts").mkdir()

    def described(until="describe", **texts):
        for path in folder.iterdir():
            path.unlink()
        for name, text in texts.items():
            (folder / f"{name}.txt").write_text(text)
        return analyse(folder, until=until)

    return described
