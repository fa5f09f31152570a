"""Serves the pages, static files and texts, and applies the checks common to every request."""
