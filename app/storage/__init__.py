"""Stores players, their settings and their games in SQLite or PostgreSQL."""
