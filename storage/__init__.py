"""The workspace, its settings, its schema and the SQL."""

from .store import Store
from .workspace import Workspace

__all__ = ["Store", "Workspace"]
