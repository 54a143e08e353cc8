import hashlib
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from support.parrot import Words
from support.web_server import eventually

from doggerel.config.loader import load_config
from doggerel.core.store import database as database_module
from doggerel.core.store import schema, tables
from doggerel.core.store.cache import ModelCache, Stamp
from doggerel.core.store.database import Database, StoreError
from doggerel.core.store.locks import AccountBusy, AccountLock


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_the_migrations_make_the_tables_that_the_code_expects(any_site):
    with Database(load_config(any_site.path).database_url) as database, database.read() as connection:
        schema.upgrade(database)
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
        assert schema.stored_version(database) == tables.VERSION


def test_the_files_are_private_and_the_pragmas_are_set(site):
    site.log("<moss> kettle")
    site.run("generate", "bot")
    with Database.at(site.folder / "doggerel.db") as database, database.read() as connection:
        values = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar()
            for name in ("journal_mode", "foreign_keys", "secure_delete")
        ]
        assert values == ["wal", 1, 1]
        assert {path.stat().st_mode & 0o777 for path in site.folder.glob("doggerel.db*")} == {0o600}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("UPDATE alembic_version SET version_num = '999'", "newer release"),
        ("DROP TABLE alembic_version", "another program"),
    ],
)
@pytest.mark.parametrize("command", ["import", "check"])
def test_a_database_that_is_not_ours_to_change_is_refused_untouched(site, change, message, command):
    site.log("<moss> kettle")
    site.run("status")
    path = site.folder / "doggerel.db"
    sql(path, change)
    before = hashlib.sha256(path.read_bytes()).digest()
    assert message in site.run(command, status=1).stderr
    assert hashlib.sha256(path.read_bytes()).digest() == before


def test_a_migration_takes_a_backup_first_and_keeps_a_rebuilt_tables_children(
    any_site, monkeypatch, tmp_path_factory
):
    any_site.log("<moss> kettle")
    any_site.run("import")
    later = tmp_path_factory.mktemp("later") / "migrations"
    shutil.copytree(schema.MIGRATIONS, later)
    (later / "versions/later.py").write_text(
        "from alembic import op\n"
        f'revision = "{int(tables.VERSION) + 1}"\ndown_revision = "{tables.VERSION}"\n'
        'def upgrade():\n    with op.batch_alter_table("speakers") as batch:\n'
        '        batch.alter_column("size", nullable=True)\n'
    )
    old = tables.VERSION
    monkeypatch.setattr(schema, "MIGRATIONS", str(later))
    monkeypatch.setattr(tables, "VERSION", str(int(old) + 1))
    any_site.run("status")
    assert any_site.stored() == ["kettle"]
    [backup] = any_site.folder.glob(f"doggerel.db.format-{old}.*")
    for command in ("import", "status"):
        any_site.run(command)
    assert sql(backup, "SELECT version_num FROM alembic_version") == [(old,)]
    assert sql(backup, "SELECT text FROM passages") == [("kettle",)]
    any_site.run("forget", "moss")
    assert not any_site.traces_of("kettle")


def test_a_locked_database_is_a_clear_error(site, monkeypatch):
    site.run("status")
    site.log("<moss> kettle")
    monkeypatch.setattr(database_module, "BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(site.folder / "doggerel.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "doggerel.db: database is locked" in site.run("import", status=1).stderr
    assert site.json("import")[0]["passages"] == 1


def test_a_full_disk_is_a_clear_error_and_loses_nothing(site, monkeypatch):
    site.log("<moss> kettle")
    site.run("import")
    site.log(*(f"<fern> teapot {n}" for n in range(5000)), name="long.log")
    prepare = database_module._prepare_sqlite
    with monkeypatch.context() as patch:
        patch.setattr(
            database_module,
            "_prepare_sqlite",
            lambda c, r: (prepare(c, r), c.execute("PRAGMA max_page_count = 1")),
        )
        assert "disk is full" in site.run("import", status=1).stderr
    assert site.stored() == ["kettle"]
    assert site.json("import")[0]["passages"] == 5001


def test_a_file_that_is_no_database_is_named(site):
    (site.folder / "doggerel.db").write_text("these are my notes, and long enough to fill a header " * 5)
    assert "doggerel.db: file is not a database" in site.run("status", status=1).stderr


@pytest.mark.parametrize(
    "damage", [lambda data: b"junk" * 500, lambda data: data.replace(b"kettle", b"mettle"), None]
)
def test_a_damaged_or_deleted_cache_is_rebuilt(site, damage):
    site.log("<moss> kettle")
    site.run("generate", "bot")
    cache = site.folder / "doggerel.db.cache"
    cache.write_bytes(damage(cache.read_bytes())) if damage else cache.unlink()
    assert [site.run("generate", "bot").stdout for _ in range(2)] == ["kettle\n"] * 2
    assert len(Words.trainings) == 2


def test_a_new_database_takes_no_model_from_an_old_ones_cache(site):
    site.log("<moss> kettle")
    site.run("generate", "bot")
    (site.folder / "doggerel.db").unlink()
    site.log("<moss> teapot")
    assert site.run("generate", "bot").stdout == "teapot\n"


def test_the_cache_keeps_within_its_size_by_dropping_the_oldest(tmp_path):
    cache = ModelCache(tmp_path / "cache", 250_000)
    for key in "abc":
        cache.save(key, Stamp({}, ""), {"array": np.zeros(100_000, np.uint8)}, dict)
    assert [cache.load(key) is not None for key in "abc"] == [False, True, True]
    assert cache.path.stat().st_size < 250_000


def test_one_holder_at_a_time_has_an_account(any_site):
    any_site.run("status")
    url = load_config(any_site.path).database_url
    with Database(url) as first, Database(url) as second:
        held = AccountLock.in_database(first, "one")
        with pytest.raises(AccountBusy):
            AccountLock.in_database(second, "one")
        AccountLock.in_database(second, "two").release()
        assert held.is_held()
        held.release()
        eventually(lambda: _is_free(second))


def _is_free(database):
    try:
        AccountLock.in_database(database, "one").release()
    except AccountBusy:
        return False
    return True


def test_an_unreachable_server_is_named_without_its_password(postgres):
    url = f"postgresql+psycopg://test:hunter2@127.0.0.1:{postgres.port}/missing"
    with pytest.raises(StoreError, match="missing") as raised, Database(url) as database:
        schema.migrate(database)
    assert "hunter2" not in str(raised.value)


def test_emptying_the_wal_waits_for_another_programs_checkpoint(site):
    site.log("<moss> kettle")
    site.run("import")
    path = site.folder / "doggerel.db"

    def connect():
        return closing(sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False))

    def is_busy(connection, mode):
        return connection.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()[0]

    with Database.at(path) as ours, connect() as reader, connect() as other, connect() as probe:
        # A reader that is behind keeps the other's checkpoint under way.
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM counters").fetchall()
        other.execute("INSERT INTO counters VALUES ('test', 'test', 1)")
        checkpoint = threading.Thread(target=eventually, args=[lambda: not is_busy(other, "FULL")])
        checkpoint.start()
        eventually(lambda: is_busy(probe, "PASSIVE"))
        release = threading.Timer(0.2, reader.rollback)
        release.start()
        is_empty = ours.empty_wal(30)
        release.join()
        checkpoint.join()
        assert is_empty and not Path(f"{path}-wal").stat().st_size
