"""The rows of the table typed, as Python has them. The PG variables say where the server is."""

from datetime import date, datetime, time, timezone
from decimal import Decimal

COLUMNS = "id flag big single twice price wide label day clock stamp moment raw".split()
FULL = (
    1, True, 9007199254740993, 1.5, 0.1, Decimal("-12.50"), Decimal("12345678901234567890123456789.123456789"),
    "é'\"\\😀", date(2024, 2, 29), time(23, 59, 58), datetime(2024, 1, 2, 3, 4, 5, 678901),
    datetime(2024, 1, 2, 3, 4, 5, tzinfo=timezone.utc), b"\x00\xff\\",
)
EMPTY = (2,) + (None,) * 12

# Past the run at which drivers begin to prepare a statement.
RUNS = 8


def plain(rows):
    return [tuple(bytes(value) if isinstance(value, memoryview) else value for value in row) for row in rows]
