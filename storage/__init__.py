"""The workspace, its settings, its migrations, its views, and publishing."""

from .store import Store
from .workspace import Workspace

__all__ = ["Store", "Workspace"]
