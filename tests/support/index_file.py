"""Looks inside the duplicates index from outside."""

import sqlite3
from contextlib import closing


def index_file(cache):
    (file,) = cache.glob("duplicates/*/*.sqlite")
    return file


def run_sql(file, statement, *values):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def index_rows(cache):
    """An index that was built again has other names for its postings."""
    return {name for file in cache.glob("duplicates/*/*.sqlite") for (name,) in run_sql(file, "SELECT name FROM rows")}
