"""What the column names of orders, fleets and distance tables suggest."""

import re
import unicodedata
from collections.abc import Iterable

UNITS = {
    "weight": {"kg": 1.0, "t": 1000.0, "lb": 0.45359237, "g": 0.001},
    "area": {"m2": 1.0, "ft2": 0.09290304},
    "volume": {"m3": 1.0, "l": 0.001, "ft3": 0.028316846592},
    "pallets": {"": 1.0},
    "distance": {"km": 1.0, "m": 0.001, "mi": 1.609344},
    "length": {"m": 1.0, "cm": 0.01, "mm": 0.001, "ft": 0.3048, "in": 0.0254},
    "speed": {"kmh": 1.0, "mph": 1.609344},
    "time": {"min": 1.0, "h": 60.0, "s": 1 / 60},
}
"""For each quantity, Kinfold's own unit first, and what each unit is in that one."""

_SPELLINGS = {
    "kg": "kgs kilo kilos kilogram kilograms", "t": "ton tons tonne tonnes", "lb": "lbs pound pounds",
    "g": "gram grams", "m2": "sqm", "ft2": "sqft", "m3": "cbm", "l": "litre litres liter liters",
    "ft3": "cuft cft", "km": "kms kilometre kilometres kilometer kilometers",
    "m": "metre metres meter meters", "mi": "mile miles", "ft": "feet", "in": "inch inches",
    "min": "mins minute minutes", "h": "hr hrs hour hours", "s": "sec secs second seconds",
}  # fmt: skip
_UNIT_OF = {spelling: unit for unit, spellings in _SPELLINGS.items() for spelling in spellings.split()}

_CUES = {
    "origin": "origin orig source src from pickup collection depot warehouse plant shipper start",
    "destination": "destination dest dst to delivery dropoff drop consignee city town place customer end",
    "weight": "weight wt mass payload kg lb t",
    "area": "area floor m2 ft2",
    "volume": "volume vol cube m3 ft3 l",
    "pallets": "pallets pallet plts plt skids",
    "available": "available ready earliest release pickup collection ship dispatch from start order",
    "deadline": "deadline due latest by until required delivery deliver to end close closes closing before",
    "kind": "danger dangerous hazard hazardous hazmat adr imdg dg",
    "temperature": "temperature temp",
    "latitude": "latitude lat",
    "longitude": "longitude lon lng long",
    "distance": "distance dist km mi m",
    "name": "name type truck vehicle place city location site id",
    "length": "length",
    "width": "width",
    "height": "height",
    "speed": "speed kmh kph mph",
    "cost": "cost rate price charge fee",
}
"""For each role, the words that suggest it, the most telling first."""

_SENSES = {
    "opening": "start starts from open opens opening earliest early begin begins after",
    "closing": "end ends to until close closes closing latest late before by",
    "delivery": "window slot tw delivery deliver arrival arrive unloading dropoff open opens opening",
    "pickup": "pickup pick collection loading ready ship dispatch release available depot departure order",
    "service": "service unload unloading offload offloading dwell handling stop drop delivery visit",
    "duration": "min h s time duration",
    "count": "count available availability quantity qty vehicles trucks vans lorries units",
    "beside count": "number num no nr n of max maximum total own owned fleet size vehicle truck on road",
    "shift": "shift h duration duty",
    "beside shift": "max maximum longest limit length working work route trip tour time driver min s in "
    "per day available",
    "constraint": "window slot tw earliest latest open opens opening close closes closing deadline due "
    "ready available appointment time date h min duration service unload unloading "
    "loading dwell wait waiting break rest shift priority urgent max maximum minimum "
    "limit capacity required requires requirement needs must only allowed restriction "
    "restricted access zone vehicle truck trailer equipment skill driver lift tail "
    "liftgate crane forklift stack stackable fragile height length width ldm temperature "
    "temp chilled frozen reefer refrigerated danger dangerous hazard hazardous hazmat adr "
    "sequence precedence weight kg lb t volume m3 area m2 pallet pallets stops range "
    "depot base home count",
}  # fmt: skip
"""Words that mean one thing, of which a role may need several together."""


def words(name: str) -> list[str]:
    """`GrossWeight(kgs)` gives gross, weight, kg."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name)).lower()
    spaced = re.sub(r"\b(sq|cu)[ ._]+(ft|m)\b", r"\1\2", spaced.replace("_", " "))
    return [_UNIT_OF.get(word[0], word[0]) for word in re.finditer(r"[^\W_]+", spaced)]


def suggesting(role: str, names: Iterable[str]) -> list[str]:
    """The names that suggest a role, the likeliest first: a total or gross figure goes before a unit's."""
    cues, ranked = _CUES[role].split(), []
    for name in names:
        own = set(words(name))
        if ranks := [rank for rank, cue in enumerate(cues) if cue in own]:
            partial = bool(own & {"unit", "per", "each", "net", "tare", "empty", "country", "state"})
            ranked.append((partial, ranks[0], not own & {"total", "gross"}, len(own), name))
    return [name for *_, name in sorted(ranked, key=lambda entry: entry[:-1])]


def likeliest(role: str, names: Iterable[str]) -> str | None:
    return next(iter(suggesting(role, names)), None)


def unit_in(quantity: str, name: str) -> str | None:
    """The unit of this quantity that a column's name states. In `Length in m` it is the last."""
    return next((word for word in reversed(words(name)) if word in UNITS[quantity]), None)


def scale(quantity: str, name: str, unit: str | None = None) -> float:
    """What to multiply a column by to have it in Kinfold's own unit."""
    return UNITS[quantity].get(unit or unit_in(quantity, name) or "", 1.0)


def means(sense: str, name: str) -> bool:
    return not set(_SENSES[sense].split()).isdisjoint(words(name))


def only_means(sense: str, name: str) -> bool:
    """As `vehicles_available` is a count, while `available_volume` and `truck_number` are none."""
    return means(sense, name) and set(words(name)) <= set(
        f"{_SENSES[sense]} {_SENSES[f'beside {sense}']}".split()
    )
