"""What flows/ uses of Prefect though Prefect does not promise to keep it. Check these on an upgrade."""

import inspect

from prefect.context import refresh_global_settings_context
from prefect.events.worker import EventsWorker
from prefect.server.api.server import create_app
from prefect.server.database import PrefectDBInterface
from prefect.settings import Settings
from prefect.settings.legacy import _get_settings_fields

from kinfold.flows import NO_REPORTING
from kinfold.flows.application import _FASTER_START, _WITHOUT_UI


def test_the_calls_that_have_no_public_equal_take_our_arguments():
    inspect.signature(create_app).bind(ephemeral=True)
    inspect.signature(EventsWorker.drain_all).bind()
    inspect.signature(refresh_global_settings_context).bind()
    assert inspect.iscoroutinefunction(PrefectDBInterface.create_db)
    assert inspect.iscoroutinefunction(PrefectDBInterface.engine)


def test_prefect_knows_each_of_our_settings():
    """It ignores a variable that it does not know, so a renamed one would go unnoticed."""
    ours = {name for name in NO_REPORTING | _FASTER_START | _WITHOUT_UI if name.startswith("PREFECT_")}
    assert not ours - set(_get_settings_fields(Settings))
