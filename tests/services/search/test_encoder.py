"""With the real MiniLM, which the first test fetches from Hugging Face."""

import shutil
from pathlib import Path

import huggingface_hub
import pytest

from kinfold.services.search import search
from kinfold.services.search.encoder import encoder_of

MINILM = "Xenova/all-MiniLM-L6-v2"


def test_one_command_fetches_an_encoder_that_then_reranks_offline(
    described, papers, workspace, kinfold, monkeypatch, tmp_path
):
    (papers / "pets.txt").write_text("1. The Tenant shall not keep a dog or a cat in the flat at any time.")
    (papers / "cars.txt").write_text("1. The Tenant shall not keep a van.")
    described()

    def first():
        return search(workspace, "keep animals").hits[0].name

    assert first() == "cars.txt"
    assert kinfold("encoder", MINILM)[0] == 0
    folder = Path(huggingface_hub.try_to_load_from_cache(MINILM, "tokenizer.json")).parent
    for fetching in ("hf_hub_download", "list_repo_files"):
        monkeypatch.setattr(huggingface_hub, fetching, None)
    assert first() == "pets.txt"
    assert encoder_of(workspace)(["word " * 5000]).shape == (1, 384)
    assert kinfold("encoder", "--off")[0] == 0 and first() == "cars.txt"

    (own := tmp_path / "own").mkdir()
    shutil.copy(folder / "tokenizer.json", own)
    assert "lacks" in kinfold("encoder", own)[2]
    (own / "model.onnx").write_text("torn")
    assert "cannot be used" in kinfold("encoder", own)[2] and first() == "cars.txt"
    shutil.copy(folder / "onnx/model_quantized.onnx", own / "model.onnx")
    assert kinfold("encoder", own)[0] == 0 and first() == "pets.txt"

    workspace.settings_file.set_shared("search", "encoder", "never/fetched")
    code, _, err = kinfold("search", "rent")
    assert code == 2 and "kinfold encoder never/fetched" in err


@pytest.mark.parametrize("words", [[], [MINILM, "--off"], ["./no/such/folder"]])
def test_refuses_bad_usage(kinfold, workspace, words):
    assert kinfold("encoder", *words)[0] == 2
    assert workspace.settings_file.search().encoder is None
