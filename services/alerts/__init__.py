"""Telling people, once, what a run found that should not wait."""
