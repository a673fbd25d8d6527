"""The models of `kinfold.toml`, one module a table."""

from .dataset import DatasetSettings

__all__ = ["DatasetSettings"]
