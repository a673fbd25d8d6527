"""What a reader has to say about a document, beside its text."""

from ...core.phrases import listed

NOT_READ, NOT_ENGLISH = "Not read:", "It is not in English"
"""How those notes begin."""
STRUCK, HIDDEN, COMMENTS = "struck-out text", "hidden text", "comments"
DELETED = "tracked deletions"
PICTURES, OBJECTS = "large pictures, which may hold text", "embedded objects"
LARGE_PICTURE = 4 * 72 * 72
"""In square points. Logos and signatures are smaller; a pasted table or paragraph is larger."""


class Notes:
    """Each kind of thing is named once, with its pages if the format has pages."""

    def __init__(self) -> None:
        self._unread: dict[tuple[str, str], set[int | None]] = {}
        self._left_out: dict[str, set[int | None]] = {}
        self._scanned: set[int | None] = set()
        self._doubtful_figures: list[str] = []
        self._remarks: list[str] = []

    def unread(self, what: str, page: int | None = None, remedy: str = "") -> None:
        """A person sees it in the file, and the text lacks it."""
        self._unread.setdefault((what, remedy), set()).add(page)

    def left_out(self, what: str, page: int | None = None) -> None:
        """It is in the file, but is no part of the wording."""
        self._left_out.setdefault(what, set()).add(page)

    def scanned(self, page: int | None, doubtful_figures: list[str]) -> None:
        self._scanned.add(page)
        self._doubtful_figures += doubtful_figures

    def remark(self, *sentences: str) -> None:
        self._remarks += sentences

    def sentences(self) -> list[str]:
        unread = [
            f"{NOT_READ} {_placed(what, pages)}. {remedy}".strip()
            for (what, remedy), pages in self._unread.items()
        ]
        left_out = [_placed(what, pages) for what, pages in self._left_out.items()]
        purposely = [f"Left out on purpose: {listed(left_out, len(left_out))}."] if left_out else []
        return [*unread, *self._of_scans(), *dict.fromkeys(self._remarks), *purposely]

    def _of_scans(self) -> list[str]:
        if not self._scanned:
            return []
        doubts = f" It was unsure of {listed(self._doubtful_figures)}." if self._doubtful_figures else ""
        return [f"{_placed('Read with Tesseract', self._scanned)}, which may mistake figures.{doubts}"]


def _placed(what: str, pages: set[int | None]) -> str:
    numbers = [str(page) for page in sorted(filter(None, pages))]
    return f"{what} (page{'s' * (len(numbers) > 1)} {listed(numbers, 20)})" if numbers else what
