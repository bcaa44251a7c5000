"""A cache of the tables saved lately, which spares parsing one to draw it or at the next tap.

The key is the table's JSON exactly as the database returns it, so a rollback cannot make an entry
stale.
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
