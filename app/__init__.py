"""Clock Patience. Nothing is imported here, so that `app.engine` loads without Flask."""

__version__ = "2.2.0"
