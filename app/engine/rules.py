"""The three rules. They differ only in how many restarts they allow."""

from enum import StrEnum


class Rule(StrEnum):
    CLASSIC = "classic"
    ONE_RESTART = "one-restart"
    FULL_PRACTICE = "full-practice"

    @property
    def restarts_allowed(self) -> int:
        return _RESTARTS_ALLOWED[self]

    @property
    def more_lenient(self) -> "Rule | None":
        """The next rule under which a stopped deal can carry on."""
        return next((rule for rule in Rule if rule.restarts_allowed > self.restarts_allowed), None)


# Every chain finishes a rank, so no deal needs more than twelve restarts.
_RESTARTS_ALLOWED = {Rule.CLASSIC: 0, Rule.ONE_RESTART: 1, Rule.FULL_PRACTICE: 12}
