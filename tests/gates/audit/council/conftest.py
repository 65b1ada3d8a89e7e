from contextlib import ExitStack

import pytest

from support import audits
from support.model_server import ModelServer


class Council(dict):
    """A scripted server for each model, by its name."""

    def __init__(self, repo):
        self.repo = repo

    def seat(self, table='members = ["a", "b", "c"]', audit='generator = "council"', more="", every=None, **models):
        settings = {name: {"retries": 0} | (every or {}) | models.get(name, {}) for name in self}
        tables = "".join(server.config(name, **settings[name]) for name, server in self.items())
        self.repo.configure(
            f"{more}\n[audit]\n{audits.without_taste(self.repo)}\n{audit}\n[council]\n{table}\n{tables}"
        )

    def say(self, **steps):
        for name, step in steps.items():
            self[name].steps = [step]

    def check(self, *flags):
        return self.repo.check(audits.PATH, *flags)

    @property
    def asked(self):
        return {name: len(server.requests) for name, server in self.items() if server.requests}


@pytest.fixture
def council(repo):
    """Members a, b and c, a spare model d, and the chair piece, not yet committed."""
    with ExitStack() as stack:
        council = Council(repo)
        council.update({name: stack.enter_context(ModelServer(audits.auditor())) for name in "abcd"})
        council.seat()
        repo.commit()
        repo.write(audits.PATH, audits.piece())
        yield council
