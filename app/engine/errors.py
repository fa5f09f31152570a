"""The engine's refusals. Each has a stable `code` that names its cause."""

from collections.abc import Iterable

# The most characters of a faulty word that a refusal repeats.
LONGEST_QUOTE = 20


class IllegalAction(ValueError):
    """An action that the position does not allow."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class BadDeal(ValueError):
    """Something that is not a deal's number, day, link or whole deck."""

    def __init__(
        self,
        code: str,
        message: str,
        *,
        unreadable: Iterable[str] = (),
        repeated: Iterable[str] = (),
        missing: Iterable[str] = (),
        position: int | None = None,
        span: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.unreadable = tuple(unreadable)
        self.repeated = tuple(repeated)
        self.missing = tuple(missing)
        # Of the first card that could not be read, or is a repeat, counting from 1.
        self.position = position
        # Where that card starts and ends in the tidied text.
        self.span = span
