"""Spreadsheets, and web pages that stand in for them."""
