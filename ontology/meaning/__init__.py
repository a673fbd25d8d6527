"""The word lists that tell a harmless difference in wording from one that changes the meaning."""

from functools import cache
from importlib.resources import files

import yaml

from ...core.meaning import Meaning

_FILES = ("english.yaml", "issues.yaml", "drafts.yaml")


@cache
def load_meaning() -> Meaning:
    texts = (files(__name__).joinpath(name).read_text(encoding="utf-8") for name in _FILES)
    return Meaning.model_validate(yaml.load("\n".join(texts), Loader=yaml.CSafeLoader))
