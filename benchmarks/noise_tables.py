"""Tables whose outcome is noise that is shared within an entity or a period, and so cannot be predicted."""

from datetime import date, timedelta

import numpy as np
import polars as pl

Random = np.random.Generator

_NAMES = ("PO / SO #", "Vorgang", "lot", "x1", "dossier", "device_id", "patient", "wagon", "ref", "unit")


def by_entity(random: Random) -> pl.DataFrame:
    """20 to 600 entities as words or numbers, in order or shuffled, with columns of their own."""
    count = int(random.choice([20, 40, 100, 250, 600]))
    entity = np.repeat(np.arange(count), 1 + random.poisson(random.choice([600, 1200]) / count, count))
    base = random.uniform(0.15, 0.5)
    rates = (
        random.beta(2 * base, 2 - 2 * base, count) if random.random() < 0.3 else random.random(count) < base
    )
    letters = np.array(["".join(each) for each in random.choice(list("abcdefghkmnprstu"), (count, 7))])
    names = [
        np.char.add("SO-", np.arange(count).astype(str)),
        np.arange(count) + 1,
        random.choice(900_000, count, replace=False) + 100_000,
        letters,
    ][random.integers(4)]
    columns = {str(random.choice(_NAMES)): names[entity]}
    own = {
        "age": random.integers(18, 90, count),
        "mode": random.choice(["air", "road", "sea"], count),
        "distance": random.lognormal(5, 1, count).round(1),
    }
    columns |= {name: values[entity] for name, values in own.items() if random.random() < 0.7}
    table = _with_noise(columns, rates[entity], random)
    return table[random.permutation(table.height)] if random.random() < 0.5 else table


def by_period(random: Random) -> pl.DataFrame:
    """A rate for each week, month or quarter; at times with a running number and a price that drifts."""
    rows, span = int(random.choice([600, 1200])), int(random.choice([365, 730]))
    days = np.sort(random.integers(0, span, rows))
    length = int(random.choice([7, 30, 30, 90]))
    periods = span // length + 1
    rates = random.choice([0.05, 0.65], periods) if random.random() < 0.5 else random.beta(1, 2, periods)
    dates = pl.Series([date(2023, 1, 1) + timedelta(int(day)) for day in days])
    columns = [
        {"order_date": dates},
        {"Datum": dates.dt.to_string("%d.%m.%Y")},
        {"booked": dates.dt.to_string("%Y-%m")},
        {"week": days // 7 + 1},
    ][random.integers(4)]
    drifting = {
        "ticket": 5000 + np.cumsum(random.integers(1, 9, rows)),
        "fuel_price": (50 + np.cumsum(random.normal(size=span))[days]).round(2),
    }
    columns |= {name: values for name, values in drifting.items() if random.random() < 0.5}
    return _with_noise(columns, rates[days // length], random)


def noise_table(seed: int) -> pl.DataFrame:
    """The outcome is the column `late`."""
    return (by_period if seed % 2 else by_entity)(np.random.default_rng(seed))


def _with_noise(columns: dict, rates: np.ndarray, random: Random) -> pl.DataFrame:
    rows = len(rates)
    noise = {"quantity": random.integers(1, 900, rows), "carrier": random.choice(list("ABCD"), rows)}
    return pl.DataFrame(columns | noise | {"late": np.where(random.random(rows) < rates, "yes", "no")})
