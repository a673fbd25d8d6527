"""Anchors name an edit's subjects by what lasts, never by the state's ids, and quote no wording."""
