"""Tells which encoding an editor or a shell chose for a text file."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # ahead of UTF-16's, with which it begins
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def guess_encoding(start: bytes) -> str:
    """The encoding of a file that begins with these bytes and is largely ASCII.

    "utf-8" stands for a Windows code page too: the two agree on ASCII, and differ only later.
    """
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # UTF-16 without a mark shows in its zeros: they are the high bytes of ASCII characters.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"
