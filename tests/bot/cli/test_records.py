import io
import json
import random

import pytest

from bot.cli.records import MAX_CHARACTERS, MAX_DEPTH, Unreadable, records

FIRST, SECOND = {"players": ['Аня }{ "\\'], "turns": [{"roll": "MC*"}]}, {"tokens": 5}


def dumps(value, **options):
    return json.dumps(value, ensure_ascii=False, **options)


def read(data):
    file = io.BytesIO(data if isinstance(data, bytes) else data.encode())
    return [value for _, value in records(file)]


LAYOUTS = {
    "lines": f"{dumps(FIRST)}\n{dumps(SECOND)}\n",
    "blank lines and CRLF": f"\r\n{dumps(FIRST)}\r\n\r\n \r\n{dumps(SECOND)}",
    "pretty": f"{dumps(FIRST, indent=2)}\n{dumps(SECOND, indent=2)}",
    "run together": dumps(FIRST) + dumps(SECOND),
    "array on one line": dumps([FIRST, SECOND]),
    "array": dumps([FIRST, SECOND], indent=4),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_records_read_the_same_however_they_were_saved(layout, encoding):
    assert read(LAYOUTS[layout].encode(encoding)) == [FIRST, SECOND]


def test_each_record_comes_with_its_line():
    file = io.BytesIO(b'\n{\n"a": 1\n}\r\n\r\n{}')
    assert [line for line, _ in records(file)] == [2, 6]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{}\n{"a": [1,\n\n', "line 2: the file ends too early"),
        ('{"a": "cut', "line 1: the file ends too early"),
        ('{\n"a": 1\n"b": 2}', "line 3: not valid JSON in '\"b\": 2}'"),
        ("[{},\n{}", "line 2: the file ends too early"),
        ("[{}, 5]", "should start with {"),
        ("Game one", "line 1: not valid JSON in 'Game one'"),
        ('{"roll": "M", "roll": "C"}', "has the key 'roll' twice"),
        ('{"a": [{"roll": {},\n"r\\u006fll": "C"}]}', "line 2: .* the key 'roll' twice"),
        ('{"a": ' + "9" * 5000 + "}", "not valid JSON"),
        ('{"a": "\\udc00"}', "not valid JSON"),
        (b"{}\n" * 50 + "{}".encode("utf-16"), "line 51: not valid JSON"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named_with_its_line(text, complaint):
    with pytest.raises(Unreadable, match=complaint):
        read(text)


@pytest.mark.parametrize("text", ["", " \r\n", "\ufeff", "[]"])
def test_a_blank_file_has_no_records(text):
    assert read(text) == []


def test_a_record_at_the_limits_is_read_and_one_past_them_is_not():
    def long(size):
        return '{"":"' + "x" * (size - 7) + '"}'

    def deep(levels):
        return '{"":' * levels + "0" + "}" * levels

    assert len(read(long(MAX_CHARACTERS) + deep(MAX_DEPTH))) == 2
    with pytest.raises(Unreadable, match="limit of 1,000,000 characters"):
        read(long(MAX_CHARACTERS + 1))
    with pytest.raises(Unreadable, match="limit of 20 levels"):
        read(deep(MAX_DEPTH + 1))


@pytest.mark.parametrize(
    ("start", "filling"), [(b'{"a": "', b"x"), (b'{"a": [', b"1, "), (b'{"a": ', b"[")]
)
def test_an_endless_record_is_refused_before_the_file_ends(start, filling):
    file = io.BytesIO(start + filling * (10 * MAX_CHARACTERS))
    with pytest.raises(Unreadable, match="than the limit"):
        next(records(file))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_longer_than_any_record_is_read_bit_by_bit(encoding):
    long = FIRST | {"note": "я" * 9973}
    file = io.BytesIO((f"{dumps(long)}\r\n" * 120).encode(encoding))
    stream = records(file)
    assert next(stream) == (1, long)
    assert file.tell() < MAX_CHARACTERS
    assert list(stream) == [(line, long) for line in range(2, 121)]


def test_a_damaged_record_is_read_as_json_would_or_refused():
    chance = random.Random(1)
    for _ in range(3000):
        text = list(dumps(FIRST))
        text[chance.randrange(1, len(text))] = chance.choice([*'{}[]",:\\ \n0я', ""])
        damaged = "".join(text)
        try:
            expected = [json.loads(damaged)]
        except ValueError:
            with pytest.raises(Unreadable):
                read(damaged)
        else:
            assert read(damaged) == expected
