"""Outranking methods: sorting into categories, ranking, and the best set."""

from .ranking import net_flow, pareto_front
from .tri import Assignments, electre_tri

__all__ = ["Assignments", "electre_tri", "net_flow", "pareto_front"]
