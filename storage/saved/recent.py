"""The tables saved lately, so that one need not be parsed to be drawn, nor again at the next tap.

Each is found by the very text that the database returns, so a rollback cannot make one stale.
"""

from collections import OrderedDict

from rules.table.state import Table
from storage.saved import table as saved_table

_KEPT = 1024
tables: OrderedDict[bytes, Table] = OrderedDict()


def dump(table: Table) -> str:
    text = saved_table.dump(table)
    tables[text.encode()] = table
    if len(tables) > _KEPT:
        tables.popitem(last=False)
    return text


def load(text: bytes) -> Table:
    return tables.get(text) or saved_table.load(text)
