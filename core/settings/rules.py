"""The `rules` table of a dataset's settings."""

from typing import Literal, Self

from pydantic import Field, NonNegativeFloat, model_validator

from .section import Section


class RuleSearch(Section):
    """The settings that decide which rules are found."""

    given: list[str] = Field(default_factory=list)
    """The columns or items that may be conditions. Empty means all."""
    chosen: list[str] = Field(default_factory=list)
    """The columns or items that rules must lead to, besides the target. `kinfold predict` fills them in."""
    min_support: float | None = Field(default=None, gt=0, le=1)
    """The share of all items that a rule needs; with a target or chosen columns, the share of the class that
    it leads to. Without it, the lowest that fits a work budget."""
    min_confidence: float = Field(default=0, ge=0, le=1)
    """The share of its cases in which a rule must hold."""
    max_conditions: int = Field(default=3, ge=1, le=5)
    """The most conditions in one rule."""
    significance: float = Field(default=0.01, gt=0, lt=1)
    """The chance allowed that a table of pure noise gives any sound rule."""
    algorithm: Literal["auto", "dense", "sparse", "apriori", "fpgrowth", "hmine"] = "auto"
    """How itemsets are counted. The last three are mlxtend's. At one support, all give the same rules."""


class RulePreferences(Section):
    """The settings that decide which of the rules found are worth reading."""

    method: Literal["sort", "rank", "pareto"] = "sort"
    """What makes a rule relevant: its ELECTRE TRI category, its net outranking flow, or being unbeaten."""
    most_relevant: int = Field(default=20, ge=1)
    """The length of the relevant list. The Pareto front is never cut short."""
    weights: dict[str, NonNegativeFloat] = Field(
        default={"confidence_low": 3.0, "lift": 2.0, "leverage": 2.0, "j_measure": 2.0}
    )
    """The measures to judge by, as named in the `rules` view, and the weight of each."""
    profiles: list[dict[str, float]] = Field(default_factory=list)
    """The boundaries between categories, worst first, each with a value for every weighted measure. Rules
    above the last are relevant and those below the first irrelevant. Without any, two come from the data."""
    indifference: dict[str, NonNegativeFloat] = Field(default_factory=dict)
    """For a measure, the shortfall that does not matter. By default, 5% of its interquartile range."""
    preference: dict[str, NonNegativeFloat] = Field(default_factory=dict)
    """For a measure, the shortfall at which it counts wholly against. By default, 25% of that range."""
    veto: dict[str, NonNegativeFloat] = Field(default_factory=dict)
    """For a measure, the shortfall that no other measure can make up for. By default, none."""
    cutting_level: float = Field(default=0.7, ge=0.5, le=1)
    """Lambda: the credibility at which a rule outranks a profile."""
    assignment: Literal["pessimistic", "optimistic"] = "pessimistic"
    """Whether a rule that cannot be compared with a profile goes below it or above it."""

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        if not any(self.weights.values()):
            raise ValueError("give at least one measure a weight above 0")
        for named in (*self.profiles, self.indifference, self.preference, self.veto):
            if strangers := sorted(set(named) - set(self.weights)):
                raise ValueError(f"{strangers[0]} has a threshold or profile but is not in weights; add it")
        for profile in self.profiles:
            if absent := sorted(set(self.weights) - set(profile)):
                raise ValueError(f"a profile has no value for {absent[0]}, which is in weights; add one")
        return self


class RulesSettings(RulePreferences, RuleSearch):
    pass
