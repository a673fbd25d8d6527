"""Templates of forms and clusters, and the deviations from them.

Clauses become strings with one character a word (`word_encoding`), are matched across copies (`matching`),
and give a template (`building`). Each copy is aligned with it (`patterns`), and its differences are rated
(`deviations`).
"""
