class CannotRun(Exception):
    """A reason not to go on, as one line that tells whoever runs the server what to do."""
