"""Multi-agent clustering: records apply to clusters, and move when an offer raises the total value.

`protocol` and `market` are the negotiation. `fitting` runs it on a weighted sample of records, the exemplars,
and gives a `model` that assigns all others. `online` keeps that model current, and `estimator` wraps it.
"""
