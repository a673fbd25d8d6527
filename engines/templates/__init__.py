"""Templates of forms and clusters, and the deviations from them.

A form's clauses become strings with one character a word (`words`), are matched across copies (`matching`),
and give a template (`building`), against which each copy is read (`patterns`) and judged (`deviations`).
"""
