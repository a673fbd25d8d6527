"""One run of the chain on one dataset: which stages to compute, and the record of what they did."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

import duckdb

from ..core.errors import KinfoldError
from ..core.hashing import fingerprint
from ..core.parallel import Mapper, map_processes, release_workers
from ..services.alerts.steps import send_alerts
from ..services.checks import queries as checks
from ..services.checks.findings import BrokenFeedError
from ..services.corrections.preview import show_waiting
from ..services.corrections.steps import Decisions
from ..services.datasets.history import forget_quotations
from ..services.history import steps as history
from ..services.history.forgetting import forget_documents
from ..services.job import Job, Progress
from ..storage import Store, Workspace, runs
from ..storage.database import drop_backups, release_buffers, transaction
from ..storage.erasure import compact, erase, erased_kinds
from ..storage.publishing import digests, publish, publish_unchanged, published_digests
from ..storage.runs import STAGE_NAMES, StageName, StageRun, StoredStage
from ..storage.views import create_views
from .stage import Stage

if TYPE_CHECKING:
    from ..core.records import Features

PUBLISH_VERSION = 1
_LONG_STAGE_SECONDS = 10
"""After such a stage, what it left in caches is worth freeing, and starting workers anew is not noticed."""


def stage_named(name: str) -> Stage:
    return import_module(f".{name}", __package__).STAGE


@dataclass(frozen=True)
class RunOptions:
    """force: stages to compute even if nothing has changed. overrides: settings for this run alone.

    accept_changes: lets data through that the checks would hold back.
    """

    force: Collection[str] = ()
    overrides: Mapping[str, Any] = field(default_factory=dict)
    map: Mapper = map_processes
    progress: Progress = lambda what, done, total: None
    on_wait: Callable[[], None] = lambda: None
    flow_run_id: str | None = None
    accept_changes: bool = False


class Run:
    def __init__(self, workspace: Workspace, store: Store, options: RunOptions) -> None:
        self._workspace, self._store, self._options = workspace, store, options
        with transaction(store.connection):
            self.stale_flow_runs = runs.settle_stale_runs(store)
            self.run_id = runs.start_run(store, options.flow_run_id, options.overrides)
            if earlier := history.unrecorded_run(store, self.run_id):
                create_views(store.connection)
                history.record(store, earlier)
        self.hold: BrokenFeedError | None = None
        self.results = runs.stored_stages(store)
        self._features = cache(lambda: _load_features(store))

    def perform(self, stage: Stage) -> StageRun:
        """Reuses the stage's stored result if its fingerprint is unchanged, and computes it otherwise."""
        started = time.perf_counter()
        with self._recording_failure(stage.name, stage.version, started):
            stored = self.results.get(stage.name)
            job = replace(
                self._job,
                fresh=stored is None or stored.version != stage.version or stage.name in self._options.force,
                accept_changes=self._options.accept_changes,
            )
            wanted = self._fingerprint(stage, job)
            outcome, rows = "reused", 0
            try:
                with transaction(self._store.connection):
                    if stored is None or job.fresh or stored.fingerprint != wanted:
                        self._repeat_verdict(stage, wanted)
                        stored = self._compute(stage, job, wanted)
                        outcome, rows = "computed", stored.rows
            except BrokenFeedError as hold:
                # The later stages go on from the stored items, so that corrections still apply.
                self.hold, outcome = BrokenFeedError(hold.findings), "held"
                checks.save_findings(self._store, hold.findings)
            record = StageRun(stage.name, stage.version, wanted, outcome, time.perf_counter() - started, rows)
            runs.record_stage_run(self._store, self.run_id, record)
        if stored:
            self.results[stage.name] = stored
        if record.seconds > _LONG_STAGE_SECONDS:
            release_workers()
            release_buffers(self._store.connection)
        return record

    def publish(self) -> StageRun:
        """Counts as reused when only the record of runs is new. The copy of the file is not in its time."""
        started, store = time.perf_counter(), self._store
        self._features.cache_clear()
        with self._recording_failure("publish", PUBLISH_VERSION, started):
            stored = digests(store.connection)[store.dataset]
            outcome = (
                "reused" if published_digests(self._workspace).get(store.dataset) == stored else "computed"
            )
            record = StageRun(
                "publish", PUBLISH_VERSION, fingerprint(stored), outcome, time.perf_counter() - started, 0
            )
            with transaction(store.connection):
                runs.record_stage_run(store, self.run_id, record)
                create_views(store.connection)
                self._job.edits.put_in_words(follow=True)
                history.record(store, self.run_id)
                if "documents" in (erasing := erased_kinds(store)):
                    forget_quotations(store)
                    forget_documents(store)
                if erasing:
                    checks.forget_examples(store)
                runs.begin_publishing(store, self.run_id, held=self.hold and str(self.hold))
                expired = history.expire(store, self.run_id, self._job.settings.history.days)
            is_same = outcome == "reused" and not (erasing or expired)
            if not (is_same and publish_unchanged(self._workspace, store.connection, self.run_id)):
                (erase if erasing else compact)(self._workspace, store)
                publish(self._workspace, store.connection)
                runs.complete_run(store, self.run_id)
        drop_backups(self._workspace.state_path)
        if self._workspace.reference_path.exists():
            from ..services.search.reference import erase_stale_library

            erase_stale_library(self._workspace)
        return record

    def fail(self, error: BaseException) -> None:
        """Publishes the failure beside the earlier results. On a full disk it is left for the next run."""
        with suppress(OSError, duckdb.Error):
            with transaction(self._store.connection):
                runs.fail_run(self._store, self.run_id, str(error) or type(error).__name__)
            publish(self._workspace, self._store.connection)

    @cached_property
    def _job(self) -> Job:
        """Made for the first stage, so that a wrong setting is on record as a failed run."""
        settings = self._workspace.settings(self._store.dataset, self._options.overrides)
        spread, progress = self._options.map, self._options.progress
        edits = Decisions(self._workspace, self._store)
        edits.sight_new()
        return Job(self._workspace, self._store, settings, edits, False, spread, progress, self._features)

    def _fingerprint(self, stage: Stage, job: Job) -> str:
        inputs = [self.results[name].digest for name in stage.needs]
        edits = [(edit.edit_id, edit.fields) for edit in job.edits.of_stage(stage.name)]
        return fingerprint(stage.name, stage.version, stage.reads(job), edits, inputs)

    def _repeat_verdict(self, stage: Stage, wanted: str) -> None:
        is_open = stage.name != "ingest" or self._options.accept_changes or stage.name in self._options.force
        if not is_open and (findings := checks.earlier_verdict(self._store, wanted)):
            raise BrokenFeedError(findings)

    def _compute(self, stage: Stage, job: Job, wanted: str) -> StoredStage:
        result = stage.compute(job)
        job.edits.match_others(stage.name)
        # A stage is forced because its result is in doubt, so what follows from it is redone too.
        digest = fingerprint(wanted, result.state, self.run_id if stage.name in self._options.force else None)
        stored = StoredStage(
            stage.name, stage.version, wanted, digest, result.rows, list(result.summary), list(result.hints)
        )
        runs.save_stage(self._store, stored)
        return stored

    @contextmanager
    def _recording_failure(self, stage: str, version: int, started: float) -> Iterator[None]:
        try:
            yield
        except BaseException:
            release_workers()
            with suppress(duckdb.Error):
                failure = StageRun(stage, version, None, "failed", time.perf_counter() - started, None)
                runs.record_stage_run(self._store, self.run_id, failure)
            raise


def _load_features(store: Store) -> "Features":
    from ..services.describe.queries.features import load_features

    return load_features(store)


@contextmanager
def open_run(workspace: Workspace, dataset: str, options: RunOptions) -> Iterator[Run]:
    """A run that has waited its turn. If the block raises, the run is recorded as failed.

    A run that a check has held ends in a `HeldError`, after it has published.
    """
    workspace.choose_dataset(dataset)
    with workspace.writing(dataset, options.on_wait) as store:
        run = Run(workspace, store, options)
        try:
            yield run
        except BaseException as error:
            if interrupt := _interrupt_behind(error):
                run.fail(interrupt)
                raise interrupt from None
            run.fail(error)
            send_alerts(workspace, store, run.run_id, options.overrides, published=False)
            raise
        else:
            send_alerts(workspace, store, run.run_id, options.overrides, published=True)
        finally:
            # Edits that were made during the run are still waiting.
            with suppress(OSError, duckdb.Error, KinfoldError):
                show_waiting(workspace)
    if run.hold:
        raise run.hold


def _interrupt_behind(error: BaseException | None) -> KeyboardInterrupt | None:
    """A library's clean-up after Ctrl+C can fail in its turn, and would hide that the user asked to stop."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error


def run_chain(
    workspace: Workspace, dataset: str, options: RunOptions | None = None, *, until: StageName = "graph"
) -> dict[str, StageRun]:
    """The chain without Prefect. Tests and benchmarks stop early with `until`."""
    with open_run(workspace, dataset, options or RunOptions()) as run:
        done = {name: run.perform(stage_named(name)) for name in STAGE_NAMES[: STAGE_NAMES.index(until) + 1]}
        return done | {"publish": run.publish()}
