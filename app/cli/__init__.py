"""The `clock-patience` command."""
