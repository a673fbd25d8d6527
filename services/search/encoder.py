"""The sentence encoder that may re-rank a search. Only `set_encoder` ever uses the network."""

import json
import os
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from ...core.errors import InputError, KinfoldError
from ...storage import Workspace

_MODELS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
"""In order of preference. A quantised model is smaller and quicker, and ranks as well."""
_TOKENIZER, _POOLING = "tokenizer.json", "1_Pooling/config.json"
_MOST_TOKENS = 256
_KEPT_VECTORS = 20_000
_ADVICE = "Name one that has, such as Xenova/all-MiniLM-L6-v2."


class SentenceEncoder:
    """A model in the ONNX format. Vectors are remembered in memory only, so no file holds a document's."""

    def __init__(self, folder: Path) -> None:
        model = next((folder / name for name in _MODELS if (folder / name).is_file()), None)
        if not model or not (folder / _TOKENIZER).is_file():
            raise InputError(
                f"The encoder in {folder} lacks {_TOKENIZER} or model.onnx. Name one that has both."
            )
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._vector = lru_cache(_KEPT_VECTORS)(self._encode)
        try:
            tokenizer = Tokenizer.from_file(folder / _TOKENIZER)
            tokenizer.truncation, tokenizer.padding = Truncation(max_length=_MOST_TOKENS), None
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
            pooling = json.loads((folder / _POOLING).read_bytes()) if (folder / _POOLING).is_file() else {}
            self._takes_first = bool(pooling.get("pooling_mode_cls_token"))
            width = self._vector("A sentence.").size
        except Exception as error:  # ONNX Runtime's errors have no base class of their own.
            cause = " ".join(str(error).split())[:200]
            raise InputError(f"The encoder in {folder} cannot be used: {cause}") from None
        if width < 16:
            raise InputError(f"The model in {folder} gives scores, not vectors. Name a sentence encoder.")

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([self._vector(text) for text in texts])

    def _encode(self, text: str) -> np.ndarray:
        """One at a time: padding would cost more than a batch saves, and would change a quantised result."""
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        inputs = {each.name: given[each.name] for each in self._session.get_inputs()}
        states = np.atleast_2d(np.asarray(self._session.run(None, inputs)[0])[0])
        vector = states[0] if self._takes_first else states.mean(axis=0)
        return vector / (np.linalg.norm(vector) or 1)


def encoder_of(workspace: Workspace) -> SentenceEncoder | None:
    """The one that the settings name, from this computer."""
    if (name := workspace.settings_file.search().encoder) is None:
        return None
    _require_extra()
    return _loaded(folder if (folder := workspace.resolve(name)).is_dir() else _fetched_before(name))


def set_encoder(workspace: Workspace, name: str | None) -> None:
    """Takes a folder, or fetches a model from Hugging Face, and sets it once it is known to work."""
    if name is not None:
        _require_extra()
        if (folder := Path(name).expanduser()).is_dir():
            SentenceEncoder(folder)
            name = workspace.portable(folder)
        else:
            SentenceEncoder(_fetch(name))
    workspace.settings_file.set_shared("search", "encoder", name)


@lru_cache(maxsize=1)
def _loaded(folder: Path) -> SentenceEncoder:
    return SentenceEncoder(folder)


def _fetched_before(name: str) -> Path:
    from huggingface_hub import try_to_load_from_cache

    try:
        found = try_to_load_from_cache(name, _TOKENIZER)
    except ValueError:
        found = None
    if not isinstance(found, str):
        raise InputError(f"The encoder {name} is not on this computer. Fetch it with: kinfold encoder {name}")
    return Path(found).parent


def _fetch(name: str) -> Path:
    """Only the weights and the tokenizer: no code of the model's is fetched or run."""
    from huggingface_hub import hf_hub_download, list_repo_files

    try:
        files = list_repo_files(name)
        model = next((each for each in _MODELS if each in files), None)
        if not model or _TOKENIZER not in files:
            raise InputError(f"{name} has no weights in the ONNX format, or no {_TOKENIZER}. {_ADVICE}")
        wanted = [each for each in (model, f"{model}_data", _POOLING, _TOKENIZER) if each in files]
        return Path([hf_hub_download(name, each) for each in wanted][-1]).parent
    except InputError:
        raise
    except ValueError:
        raise InputError(
            f"{name!r} is neither a folder nor a model's name, such as Xenova/all-MiniLM-L6-v2."
        ) from None
    except Exception as error:  # The client passes on the errors of whichever HTTP library it uses.
        cause = " ".join(str(error).split())[:200]
        raise KinfoldError(f"{name} could not be fetched from Hugging Face: {cause}") from None


def _require_extra() -> None:
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise InputError('An encoder needs an extra. In the checkout, run: pip install ".[encoder]"')
