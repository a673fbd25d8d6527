"""The `loads` table of a dataset's settings. `kinfold loads init PATH` proposes one."""

from typing import Annotated, Any, Literal, Self

from pydantic import AllowInfNan, BeforeValidator, Field, ValidationError, model_validator

from .section import Section

MEASURES = {"weight": "weight_kg", "area": "area_m2", "volume": "volume_m3", "pallets": "pallets"}
"""Each measure of size, and its name with Kinfold's own unit."""
MOST_STOPS = 200
MOST_KINDS = 52

Finite = Annotated[float, AllowInfNan(False)]
Label = Annotated[str, BeforeValidator(lambda value: str(value) if isinstance(value, int | float) else value)]


class Truck(Section):
    name: Label
    """What the type of truck is called."""
    weight_kg: Finite | None = Field(default=None, gt=0)
    """The most that it may carry."""
    area_m2: Finite | None = Field(default=None, gt=0)
    """Its floor."""
    volume_m3: Finite | None = Field(default=None, gt=0)
    """Its hold."""
    pallets: Finite | None = Field(default=None, gt=0)
    """Its places for pallets."""
    cost_per_km: Finite = Field(default=1, ge=0)
    """In any currency, the same for all trucks."""
    cost_per_load: Finite = Field(default=0, ge=0)
    """What a trip costs besides its distance."""
    speed_kmh: Finite = Field(default=60, gt=0)
    """Its mean speed, breaks included."""
    count: int | None = Field(default=None, ge=0)
    """How many can be on the road at once. Without it, as many as the loads need."""
    max_hours: Finite | None = Field(default=None, gt=0)
    """The longest shift: the most that one trip may take, with its waiting and its deliveries."""


class LoadsSettings(Section):
    origin: str | None = None
    """The column of the place where an order is picked up."""
    depot: str | None = None
    """In place of `origin`: the one place that all orders leave from."""
    destination: str
    """The column of the place where an order goes."""
    weight: str | None = None
    """The column of an order's weight. At least one of weight, area, volume and pallets is needed."""
    weight_unit: Literal["kg", "t", "lb", "g"] | None = None
    """Without it, the unit in the column's name, or else kg."""
    area: str | None = None
    """The column of the floor that an order takes."""
    area_unit: Literal["m2", "ft2"] | None = None
    """Without it, the unit in the column's name, or else m2."""
    volume: str | None = None
    """The column of an order's volume."""
    volume_unit: Literal["m3", "l", "ft3"] | None = None
    """Without it, the unit in the column's name, or else m3."""
    pallets: str | None = None
    """The column of an order's number of pallets."""
    available: str | None = None
    """The column of the time from which an order can leave. A date alone means the start of that day."""
    window_start: str | None = None
    """The column of the time before which an order may not be delivered. A truck that is early waits."""
    deadline: str | None = None
    """The column of the time by which a delivery must begin. A date alone means the end of that day."""
    service: str | None = None
    """The column of the time that an order's delivery takes."""
    service_unit: Literal["min", "h", "s"] | None = None
    """Without it, the unit in the column's name, or else min."""
    kind: str | None = None
    """The column whose values `never_together` names, such as a danger class."""
    never_together: list[Annotated[list[Label], Field(min_length=2)]] = Field(default_factory=list)
    """Lists of kinds. No two different kinds of one list share a truck."""
    separate_by: list[str] = Field(default_factory=list)
    """Columns, such as a temperature or a customer, in which all orders of a load must agree."""
    fleet: str | list[Truck]
    """A table file with one row a type of truck, or the trucks themselves."""
    distances: str | None = None
    """A table file of road distances: rows of from, to and distance, or a square matrix."""
    distance_unit: Literal["km", "m", "mi"] | None = None
    """Without it, the unit in the name of the distances' column, or else km."""
    places: str | None = None
    """A table file with each place's name, latitude and longitude. Beside `distances`, only for the map."""
    origin_coordinates: tuple[str, str] | None = None
    """In place of `places`: the columns of the origin's latitude and longitude."""
    destination_coordinates: tuple[str, str] | None = None
    """The columns of the destination's latitude and longitude."""
    winding: Finite = Field(default=1.25, ge=1)
    """With coordinates: how many times longer a road is than the straight line."""
    max_stops: int = Field(default=3, ge=1, le=MOST_STOPS)
    """The most places that one load delivers to."""
    stop_minutes: Finite = Field(default=0, ge=0)
    """How long a truck stays at each stop, besides the `service` of its orders."""
    returns: bool = False
    """Whether distance, cost and the shift include the way back to the origin."""
    effort: Finite = Field(default=1, gt=0, le=1000)
    """How long to search for savings; 2 takes twice as long."""

    @property
    def is_timed(self) -> bool:
        return bool(self.available or self.window_start)

    @model_validator(mode="before")
    @classmethod
    def _plain_truck_errors(cls, values: Any) -> Any:
        """A wrong truck would otherwise be reported as a list that is not a path."""
        if isinstance(values, dict) and isinstance(values.get("fleet"), list):
            return values | {"fleet": [as_truck(truck) for truck in values["fleet"]]}
        return values

    @model_validator(mode="after")
    def _complete(self) -> Self:
        ways = [self.distances, self.places, self.destination_coordinates]
        for broken, advice in [
            (bool(self.origin) == bool(self.depot), "give either origin, a column, or depot, a place"),
            (not any(getattr(self, name) for name in MEASURES), "give weight, area, volume or pallets"),
            (self.deadline and not self.is_timed, "a deadline needs available or window_start"),
            (self.never_together and not self.kind, "never_together needs kind, the column of those values"),
            (len({kind for rule in self.never_together for kind in rule}) > MOST_KINDS,
             f"never_together may name at most {MOST_KINDS} kinds; use separate_by"),
            (not any(ways), "give distances, places or destination_coordinates"),
            (all(ways[1:]), "give either places or destination_coordinates"),
            (bool(self.origin_coordinates) != bool(self.destination_coordinates),
             "give both origin_coordinates and destination_coordinates"),
            (not self.fleet, "the fleet needs at least one truck"),
        ]:  # fmt: skip
            if broken:
                raise ValueError(advice)
        return self


def as_truck(values: Any) -> Truck:
    """Raises a ValueError that names the truck and what is wrong with it."""
    try:
        return Truck.model_validate(values)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    name = values.get("name", "without a name") if isinstance(values, dict) else values
    advice = f"a truck has only {', '.join(Truck.model_fields)}"
    reason = advice if error["type"] == "extra_forbidden" else error["msg"].lower()
    raise ValueError(f"truck {name}, {'.'.join(map(str, error['loc']))}: {reason}")
