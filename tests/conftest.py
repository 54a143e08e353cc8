import os
from importlib.metadata import EntryPoint

# As the commands do. Idle BLAS threads spin, and starve the other workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from support.parrot import Words
from support.postgres import Postgres
from support.site import Site

from doggerel.core import plugins


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def _test_kinds(monkeypatch):
    for name, value in {"parrot": "support.parrot:Parrot", "counter": "support.counter_kind:Counter"}.items():
        monkeypatch.setitem(plugins._installed("kinds"), name, EntryPoint(name, value, "doggerel.kinds"))
    monkeypatch.setattr(Words, "trainings", [])


@pytest.fixture
def site(tmp_path, _test_kinds):
    with Site(tmp_path, "doggerel.db") as site:
        yield site


@pytest.fixture(params=["sqlite", "postgres"])
def any_site(request, tmp_path, _test_kinds):
    """Once on each database."""
    url = "doggerel.db" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    with Site(tmp_path, url) as site:
        yield site
