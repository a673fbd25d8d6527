"""Objects under `s3://`, through fsspec. They are read into memory, and no copy is kept."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any

from aiobotocore.session import AioSession
from botocore.exceptions import NoCredentialsError, PartialCredentialsError, ProfileNotFound
from s3fs import S3FileSystem

from ...core.addresses import last_part
from ...core.errors import InputError, KinfoldError, UnreachableError
from ...core.hashing import fingerprint
from ...core.secrets import reveal
from ...core.settings.ingest import IngestSettings
from ..files import SourceFile, is_litter
from .base import FileSource

_METADATA_PROVIDERS = ("iam-role", "container-role")


class Bucket(FileSource):
    def __init__(self, address: str, settings: IngestSettings) -> None:
        super().__init__(last_part(address), address)
        self._root, self._settings = address.removeprefix("s3://").rstrip("/"), settings

    @property
    def is_one_file(self) -> bool:
        return self.files[0].path == f"s3://{self._root}"

    def _state(self) -> str:
        """The listing alone tells, so nothing is downloaded."""
        return fingerprint([(file.name, file.stamp) for file in self.files])

    def _list(self) -> list[SourceFile]:
        with self._naming_faults(self.address, missing=InputError):
            found: dict = self._client.find(self._root, detail=True)  # pyright: ignore[reportAssignmentType]
        files = []
        for key, about in found.items():
            name = self.name if key == self._root else key.removeprefix(f"{self._root}/")
            is_labels = f"s3://{key}" == self._settings.labels != self.address
            if not (key.endswith("/") or is_labels or any(map(is_litter, name.split("/")))):
                stamp = f"{about['size']} {about.get('ETag') or about.get('LastModified')}"
                files.append(SourceFile(name, f"s3://{key}", about["size"], stamp, partial(self._fetch, key)))
        if not files:
            raise KinfoldError(f"There is nothing under {self.address}. The last results are kept.")
        return sorted(files)

    def _fetch(self, key: str) -> bytes:
        """Never raises `InputError`, which would pass the object over as unreadable."""
        with self._naming_faults(f"s3://{key}", missing=UnreachableError, refused=KinfoldError):
            return self._client.cat_file(key)  # pyright: ignore[reportReturnType]

    @cached_property
    def _client(self) -> S3FileSystem:
        keys = _keys(self._settings.credentials) if self._settings.credentials else {}
        client = S3FileSystem(
            endpoint_url=self._settings.endpoint,
            session=offline_session(),
            config_kwargs={"max_pool_connections": 32, "retries": {"total_max_attempts": 2}},
            use_listings_cache=False,
            skip_instance_cache=True,
            **keys,
        )
        client.retries = 2  # The stage is tried again as a whole.
        return client

    @contextmanager
    def _naming_faults(
        self, what: str, missing: type[KinfoldError], refused: type[KinfoldError] = InputError
    ) -> Iterator[None]:
        """In words of our own, since a server's may repeat the key."""
        try:
            yield
        except KinfoldError:
            raise
        except (NoCredentialsError, PartialCredentialsError, ProfileNotFound):
            raise refused(
                f"There are no credentials for {what}. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, "
                "AWS_PROFILE, or ingest.credentials."
            ) from None
        except PermissionError:
            raise refused(
                f"Access to {what} was refused. Check the key, its secret and its rights."
            ) from None
        except FileNotFoundError:
            raise missing(f"{what} does not exist.") from None
        except Exception as error:
            raise UnreachableError(
                f"{what} could not be read ({type(error).__name__}). The last results are kept."
            ) from None


def offline_session() -> AioSession:
    """One that does not ask a cloud's metadata address for credentials when it finds no others."""
    session = AioSession()
    for provider in _METADATA_PROVIDERS:
        session.get_component("credential_provider").remove(provider)
    return session


def _keys(reference: str) -> dict[str, Any]:
    secret = reveal(reference).strip()
    try:
        keys: dict[str, Any] = (
            json.loads(secret)
            if secret[:1] == "{"
            else dict(zip(("key", "secret"), secret.split(":", 1), strict=True))
        )
    except ValueError:
        keys = {}
    if not {"key", "secret"} <= keys.keys() <= {"key", "secret", "token"}:
        raise InputError(
            f'{reference} must hold KEY_ID:SECRET, or JSON with "key", "secret" and any "token".'
        )
    return keys
