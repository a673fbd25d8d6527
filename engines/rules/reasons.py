"""Explains why each rule is rated relevant, medium or irrelevant."""

import polars as pl

from ...core.settings.rules import RulePreferences

_WORDS = {
    "confidence_low": "assured confidence",
    "confidence_high": "possible confidence",
    "j_measure": "information",
}


def explain(rules: pl.DataFrame, preferences: RulePreferences) -> pl.DataFrame:
    """Adds `category` and `reason` to sorted rules. The first case that applies decides."""
    standing, sorts = pl.col("standing"), preferences.method == "sort"
    texts = rules.select(pl.format("{} → {}", pl.col("antecedent").list.join(" and "), "consequent"))
    repeated = pl.col("representative").replace_strict(
        rules["rule_id"], texts.to_series(), default=None, return_dtype=pl.String
    )
    cases = [
        (pl.col("dismissed"), "irrelevant", pl.lit("Dismissed, by itself or with the rule that it repeats.")),
        (standing == "chance", "irrelevant", _chance()),
        (standing == "definition", "irrelevant", pl.lit("A definition: one side is derived from the other.")),
        (standing == "slight", "irrelevant", pl.lit("Real, but it changes the odds too little to matter.")),
        (pl.col("place").is_not_null(), "relevant", _why_relevant(preferences)),
        ((pl.col("level") == 0) & sorts, "irrelevant", _shortfall(preferences, 0, "the lowest profile")),
        (
            pl.col("representative") != pl.col("rule_id"),
            "medium",
            pl.format("Repeats the finding of: {}.", repeated),
        ),
        (pl.lit(True), "medium", _why_not_listed(preferences)),
    ]
    return rules.with_columns(
        category=pl.coalesce(pl.when(applies).then(pl.lit(category)) for applies, category, _ in cases),
        reason=pl.coalesce(pl.when(applies).then(reason) for applies, _, reason in cases),
    )


def _chance() -> pl.Expr:
    text = "Could be chance: p = {}, allowing for the number of rules searched and for repeated rows."
    return pl.format(text, pl.col("p_value").round_sig_figs(2))


def _why_relevant(preferences: RulePreferences) -> pl.Expr:
    if preferences.method == "rank":
        return pl.format("Significant, and number {} by net outranking flow.", pl.col("place") + 1)
    if preferences.method == "pareto":
        return pl.lit("Significant, and no other finding is as good on every measure.")
    met = _measures(preferences, -1, short=False)
    on_merit = pl.format("Significant, distinct, and reaches the top profile on {}.", met)
    return (
        pl.when(met != "")
        .then(on_merit)
        .otherwise(pl.lit("Significant, distinct, and near the top profile."))
    )


def _why_not_listed(preferences: RulePreferences) -> pl.Expr:
    if preferences.method == "rank":
        return pl.lit(f"Not among the first {preferences.most_relevant} by net outranking flow.")
    if preferences.method == "pareto":
        return pl.lit("Another finding is as good on every measure, and better on one.")
    full = "Reaches the top profile, but the list is full of stronger or more varied findings."
    return pl.when("passes").then(pl.lit(full)).otherwise(_shortfall(preferences, -1, "the top profile"))


def _shortfall(preferences: RulePreferences, profile: int, name: str) -> pl.Expr:
    return pl.format(f"Falls short of {name} on {{}}.", _measures(preferences, profile, short=True))


def _measures(preferences: RulePreferences, profile: int, *, short: bool) -> pl.Expr:
    """The measures on which a rule falls short of a profile, or those on which it does not, with figures."""
    parts = [pl.lit(None, pl.String)]
    for name, bound in (preferences.profiles[profile] if preferences.profiles else {}).items():
        gap, value = bound - pl.col(name), pl.col(name).round_sig_figs(3)
        counts = pl.lit(preferences.weights[name] > 0 or name in preferences.veto)
        vetoed = pl.when(gap >= preferences.veto.get(name, float("inf"))).then(pl.lit(", a veto"))
        words = _WORDS.get(name, name.replace("_", " "))
        part = pl.format(f"{words} ({{}} against {bound:g}{{}})", value, vetoed.otherwise(pl.lit("")))
        parts.append(pl.when(counts & ((gap > preferences.indifference.get(name, 0)) == short)).then(part))
    return pl.concat_str(parts, separator=", ", ignore_nulls=True)
