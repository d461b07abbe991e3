"""The tables of a workbook file, the guard that it holds no others, and its upgrade to the current format."""

from collections import Counter

from sqlalchemy import Column, Connection, Integer, LargeBinary, MetaData, Table, Text, text

from core.storage.versions import FORMAT_VERSION

APPLICATION_ID = int.from_bytes(b"HDLD")

_METADATA = MetaData()
RECORDS = Table(
    "records",
    _METADATA,
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("data", Text, nullable=False),
)
FILES = Table(
    "files", _METADATA, Column("sha256", Text, primary_key=True), Column("content", LargeBinary, nullable=False)
)
HISTORY = Table(
    "history", _METADATA, Column("number", Integer, primary_key=True), Column("entry", Text, nullable=False)
)

# SQLAlchemy's inspector is not used for the guard, because it would read a foreign object in order to describe it.
_OBJECTS = text(
    "SELECT name, upper(substr(sql, 1, 13)) FROM sqlite_master"
    " WHERE sql IS NOT NULL AND NOT (type = 'table' AND name GLOB 'sqlite_stat[14]')"
)
_COLUMNS = text("SELECT name, hidden FROM pragma_table_xinfo(:table)")


def create_tables(connection: Connection) -> None:
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    _METADATA.create_all(connection, checkfirst=False)
    _mark_as_current(connection)


def has_only_own_tables(connection: Connection) -> bool:
    """A trigger, view, index, virtual table or computed column would run someone else's SQL."""
    expected = Counter((name, "CREATE TABLE ") for name in _METADATA.tables)
    return Counter(map(tuple, connection.execute(_OBJECTS))) == expected and all(
        list(map(tuple, connection.execute(_COLUMNS, {"table": name}))) == [(each.name, 0) for each in table.columns]
        for name, table in _METADATA.tables.items()
    )


def format_of(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


def migrate(connection: Connection) -> None:
    """Bring the file to the current format, in the transaction of its first change.

    The tables are the same in both. Rows whose meaning changed are migrated as they are read, and go with that change.
    """
    if format_of(connection) != FORMAT_VERSION:
        _mark_as_current(connection)


def _mark_as_current(connection: Connection) -> None:
    connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")
