"""The models of `kinfold.toml`, one module a table."""

from .dataset import DatasetSettings
from .validation import validate_dataset

__all__ = ["DatasetSettings", "validate_dataset"]
