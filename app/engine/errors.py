"""The engine's exceptions. Each has a stable `code` that names its cause."""

from collections.abc import Iterable

# An error message quotes at most this many characters of the faulty input.
LONGEST_QUOTE = 20


class IllegalAction(ValueError):
    """An action that the position does not allow."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class BadDeal(ValueError):
    """Input that is not a valid deal number, day, link or deck."""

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
        # The position of the first unreadable or repeated card, counting from 1.
        self.position = position
        # Where that card starts and ends in the tidied text.
        self.span = span
