"""A graph's held-out scores in words, for the summary, the exports, the pages and the report."""

from ...core.phrases import listed, plural
from .queries import Row

NO_BETTER = "That may be no better than chance."


def accuracy(score: Row) -> str:
    """`a balanced accuracy of 81% (76% to 85%)`."""
    measure = "fidelity" if score.get("measure") == "fidelity" else "balanced accuracy"
    mean, low, high = (score[f"balanced_accuracy{end}"] for end in ("", "_low", "_high"))
    return f"a {measure} of {mean:.0%} ({low:.0%} to {high:.0%})"


def findings(score: Row) -> list[str]:
    """Any doubt, and the rates of the positive class."""
    lines = [] if score["better_than_chance"] else [NO_BETTER]
    if score["positive_class"] is None or score.get("measure") == "fidelity" or score["sensitivity"] is None:
        return lines
    right = score["positive_predictive_value"]
    found = (
        f"It finds {score['sensitivity']:.0%} of “{score['positive_class']}” "
        f"({score['true_positives']:,} of {score['true_positives'] + score['false_negatives']:,})"
    )
    lines.append(
        f"{found}."
        if right is None
        else f"{found}, and is right about {right:.0%} of those that it calls so."
    )
    if score["auc"] is not None:
        lines.append(f"Its AUC is {score['auc']:.2f}, and its Brier score {score['brier']:.3f}.")
    return lines


def caption(score: Row, called: list[tuple[str, int, int]]) -> list[str]:
    """What every export says of itself. `called`: each class, with its right and all its held-out calls."""
    shares = [f"{right / rows:.0%} of the {rows:,} that it called “{name}”" for name, right, rows in called]
    return [
        f"Decision graph for {score['target']}",
        f"On held-out items ({score['validation']}) it has {accuracy(score)}.",
        *findings(score),
        f"Held out, it was right about {listed(shares)}. Rates among training rows are usually higher.",
    ]


def outside(score: Row, name: str) -> list[str]:
    records = plural(score["tested_rows"], "labelled record")
    opening = f"On the {records} of {name}, the graph has {accuracy(score)}."
    return [opening, *findings(score), *filter(None, [score["note"]])]


def why_unlikely(predicted: str, probability: float, base_rate: float) -> str:
    """Explains a class that is given at a probability under a half."""
    if probability >= 0.5:
        return ""
    opening = f"“{predicted}” is given at {probability:.0%} because"
    if probability < base_rate:
        return f"{opening} missing it is set to cost more than a false alarm."
    return (
        f"{opening} that is at or above its rate among all items, {base_rate:.0%}: "
        "a rarer class is given before it is the most probable, so that fewer of it are missed."
    )
