"""One dataset's settings."""

from pydantic import Field

from .alerts import AlertsSettings
from .cluster import ClusterSettings
from .describe import DescribeSettings
from .graph import GraphSettings
from .history import HistorySettings
from .ingest import IngestSettings
from .loads import LoadsSettings
from .rules import RulesSettings
from .schedule import ScheduleSettings
from .section import Address, Section
from .templates import TemplatesSettings


class DatasetSettings(Section):
    path: Address
    """The source: a folder, an archive, a file, or an `s3://` or `postgresql://` address.
    A relative path starts at the workspace."""
    id: str | None = None
    """The column that names each record. Without it, the row number does."""
    target: str | None = None
    """The column to predict. It never feeds the clusters."""
    group: str | None = None
    """The column that ties together the rows of one patient or order. Without it, one is looked for."""
    time: str | None = None
    """The column that orders the rows in time. Without it, a dataset with a target takes its first date."""
    ignore: list[str] = Field(default_factory=list)
    """Columns to keep out of the analysis."""
    derived: dict[str, str] = Field(default_factory=dict)
    """More columns, each a SQL expression over the others, such as `late = "delivered > due"`."""
    playbook: str | None = None
    """A YAML file of rules that the documents should meet. A relative path starts at the workspace."""
    synthetic: bool = False
    """Marks generated data as such wherever the dataset is shown."""

    schedule: ScheduleSettings | None = None
    ingest: IngestSettings = Field(default_factory=IngestSettings)
    describe: DescribeSettings = Field(default_factory=DescribeSettings)
    cluster: ClusterSettings = Field(default_factory=ClusterSettings)
    loads: LoadsSettings | None = None
    templates: TemplatesSettings = Field(default_factory=TemplatesSettings)
    rules: RulesSettings = Field(default_factory=RulesSettings)
    graph: GraphSettings = Field(default_factory=GraphSettings)
    history: HistorySettings = Field(default_factory=HistorySettings)
    alerts: AlertsSettings = Field(default_factory=AlertsSettings)
