import random
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from content_audit.gates.duplicates.database import DamagedError, Database

ROWS = {f"row {number}": random.Random(number).randbytes(number**3) for number in range(20)}
KILLED_WHILE_WRITING = """
import os, pathlib, sys
from content_audit.gates.duplicates.database import Database

class Rows(dict):
    def items(self):
        yield from super().items()
        os._exit(9)

database = Database(pathlib.Path(sys.argv[1]))
database.write({"saved": b"yes"})
database.write(Rows({f"half {n}": bytes(100_000) for n in range(50)}), delete=["row 3"])
"""


@pytest.fixture
def file(tmp_path):
    with closing(Database(tmp_path / "index.sqlite")) as database:
        database.write(ROWS)
    return tmp_path / "index.sqlite"


def test_a_changed_byte_never_changes_what_is_read(file):
    rng, intact, noticed = random.Random(1), file.read_bytes(), 0
    page_headers = [page + at for page in range(0, len(intact), 16384) for at in range(12)]
    for at in {*range(112), *page_headers, *rng.sample(range(len(intact)), 200)}:
        data = bytearray(intact)
        data[at] ^= rng.randrange(1, 256)
        file.write_bytes(data)
        with closing(Database(file)) as database:
            read = {}
            with suppress(DamagedError):
                read = {name: database.read(name) for name in ROWS if not database.is_empty}
        assert read in (ROWS, {}), at
        noticed += not read
    assert noticed > 100


def test_a_kill_while_writing_leaves_the_last_whole_write(file):
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, file]).returncode == 9
    assert file.with_name("index.sqlite-wal").stat().st_size > 1_000_000
    with closing(Database(file)) as database:
        assert [database.read("saved"), database.read("row 3")] == [b"yes", ROWS["row 3"]]
        with pytest.raises(DamagedError):
            database.read("half 0")


def test_a_run_keeps_its_snapshot_and_its_own_rows_while_another_writes(file):
    with closing(Database(file)) as slow, closing(Database(file)) as quick:
        quick.write({"latest": b"quick"}, delete=["row 3"])
        slow.write({"latest": b"slow"})
        assert [slow.read("latest"), slow.read("row 3")] == [b"slow", ROWS["row 3"]]
    with closing(Database(file)) as later:
        assert later.read("latest") == b"quick"
