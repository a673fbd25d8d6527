"""Word processors' other formats, which LibreOffice turns into DOCX where it is installed."""

import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from ...core.errors import InputError

_SECONDS = 180
_USUAL_PLACES = (
    "/Applications/LibreOffice.app/Contents/MacOS",
    r"C:\Program Files\LibreOffice\program",
)
_SETTINGS = {
    ("Common/Security/Scripting", "DisableMacrosExecution"): "true",
    ("Common/Security/Scripting", "BlockUntrustedRefererLinks"): "true",
    ("Writer/Content/Update", "Link"): "2",
}
"""It runs no macro, and fetches nothing that a document links to."""


def libreoffice() -> str | None:
    return shutil.which("soffice") or shutil.which("soffice", path=os.pathsep.join(_USUAL_PLACES))


def as_docx(data: bytes, ending: str, import_filter: str) -> bytes:
    """The filter is named, or LibreOffice would take a damaged file for plain text."""
    program = libreoffice()
    if program is None:
        raise InputError(
            "Reading it needs LibreOffice (apt install libreoffice-writer, or from libreoffice.org). "
            "Install that and run again, or save the file as DOCX."
        )
    with tempfile.TemporaryDirectory(prefix="kinfold-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (source := folder / f"document.{ending}").write_bytes(data)
        options = ["--headless", "--norestore", f"--infilter={import_filter}", "--convert-to", "docx"]
        _run([program, f"-env:UserInstallation={_profile(folder)}", *options, "--outdir", name, str(source)])
        if not (result := source.with_suffix(".docx")).exists():
            raise InputError(
                "LibreOffice cannot open it. It may be damaged or encrypted, or LibreOffice may lack Writer."
            )
        return result.read_bytes()


def _profile(folder: Path) -> str:
    """One of its own, so that it neither waits for the user's open windows nor takes their settings."""
    items = "".join(
        f'<item oor:path="/org.openoffice.Office.{path}">'
        f'<prop oor:name="{name}"><value>{value}</value></prop></item>'
        for (path, name), value in _SETTINGS.items()
    )
    (user := folder / "profile" / "user").mkdir(parents=True)
    (user / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )
    return user.parent.as_uri()


def _run(command: list[str]) -> None:
    import psutil

    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as process:
        try:
            process.wait(_SECONDS)
        except subprocess.TimeoutExpired:
            raise InputError(f"LibreOffice took more than {_SECONDS} seconds over it.") from None
        finally:
            # `soffice` only starts the program that does the work.
            with suppress(psutil.Error):
                if process.poll() is None:
                    for each in [*(own := psutil.Process(process.pid)).children(recursive=True), own]:
                        each.kill()
