"""Documents of one form share most paragraphs, or differ only in their figures. Such work is done once."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Work = TypeVar("Work", bound=Callable[..., Any])
Result = TypeVar("Result")

_LONGEST_REMEMBERED = 3000
_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_caches = []


def remembered(work: Work) -> Work:
    _caches.append(cached := lru_cache(maxsize=1 << 16)(work))
    return cast(Work, cached)


def remembered_if_short(work: Callable[[str], Result]) -> Callable[[str], Result]:
    """Long texts are left out, so that the memory has a bound."""
    known = remembered(work)
    return wraps(work)(lambda text: known(text) if len(text) < _LONGEST_REMEMBERED else work(text))


def forget_paragraphs() -> None:
    for cache in _caches:
        cache.cache_clear()


def shape_of(text: str) -> str:
    """With every digit a zero. Where numbers and headings stand does not depend on a digit's value."""
    return text.encode(errors="surrogatepass").translate(_ZEROS).decode(errors="surrogatepass")
