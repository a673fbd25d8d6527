"""Answers from a folder of reference documents."""
