"""Ranking passages by meaning: BM25 over words and what may stand for them, then relevance feedback."""
