import json
import subprocess
import sys
from pathlib import Path

from alembic.script import ScriptDirectory
from sqlalchemy import JSON, Boolean, Double, Integer, Text, inspect

from pegboard.store.connection import opened
from pegboard.store.revisions import MIGRATIONS, known_revisions, revision_of
from pegboard.store.schema import metadata
from pegboard.store.upgrade import create_schema, migrate, migrating
from pegboard.store.urls import database_url

ROOT = Path(__file__).parents[2]
SERVE_AND_BACK_UP = """
import sys
from pegboard.cli import main, starting
from tests.support.databases import serve_once
for _ in "new", "again":
    serve_once("%s")
assert main(["backup", "%s", "--db", "%s"]) == 0
sys.exit("alembic" in sys.modules)
"""


def schema_made_by(make, url):
    """All that the database says of its tables. It is empty again afterwards."""
    kinds = "columns", "foreign_keys", "indexes", "unique_constraints", "check_constraints"
    with opened(url, writing=True) as engine, migrating(engine) as connection:
        savepoint = connection.begin_nested()
        make(connection)
        found = inspect(connection)
        schema = {
            (table, kind): {json.dumps(each, default=str) for each in parts}
            for kind in kinds
            for table, parts in getattr(found, f"get_multi_{kind}")().items()
        }
        described = schema, found.get_multi_pk_constraint(), revision_of(connection, url)
        savepoint.rollback()
    return described


def test_a_migrated_database_has_the_schema_of_a_new_one(database):
    url = database_url(database)
    migrated = schema_made_by(lambda connection: migrate(connection, "head"), url)
    assert migrated == schema_made_by(create_schema, url)


def test_each_migrations_file_is_named_for_its_revision():
    newest_first = ScriptDirectory(MIGRATIONS).walk_revisions()
    assert tuple(script.revision for script in newest_first) == known_revisions()[::-1]


def test_a_site_that_needs_no_upgrade_does_not_load_alembic(tmp_path):
    db = tmp_path / "site.db"
    script = SERVE_AND_BACK_UP % (db, tmp_path / "site.backup", db)
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_the_schema_has_only_columns_that_a_backup_can_restore():
    """A backup is JSON, so it holds no bytes or dates, and a restore advances no sequence."""
    for table in metadata.sorted_tables:
        assert table.autoincrement_column is None, table
        for column in table.columns:
            assert isinstance(column.type, JSON | Boolean | Double | Integer | Text), column
