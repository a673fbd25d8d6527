"""Search: passages ranked by meaning. `from kinfold.services.search import search`."""

from .actions import Filters, Hit, SearchResult, search

__all__ = ["Filters", "Hit", "SearchResult", "search"]
