"""Helpers that inspect the command's output and the files that it leaves."""

import sqlite3
from contextlib import closing


def sql(database, statement, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def assert_one_line(done, *phrases):
    assert (done.returncode, done.stdout) == (1, "")
    assert len(done.stderr.splitlines()) == 1
    assert all(phrase in done.stderr for phrase in phrases), done.stderr


def mode_of(path):
    return path.stat().st_mode & 0o777
