class CannotRun(Exception):
    """The command cannot continue. The message is one line that tells the operator what to do."""
