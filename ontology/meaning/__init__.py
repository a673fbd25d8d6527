"""The word lists that tell a harmless difference in wording from one that changes the meaning."""

from functools import cache
from importlib.resources import files

import yaml

from ...core.meaning import Meaning


@cache
def load_meaning() -> Meaning:
    text = files(__name__).joinpath("english.yaml").read_text(encoding="utf-8")
    return Meaning.model_validate(yaml.load(text, Loader=yaml.CSafeLoader))
