import random
import sys

import pytest

from bot.settings import BadSetting, envfile, gather, settings
from bot.settings.values import NAMES

TEXT = "# Настройки\nTELEGRAM_BOT_TOKEN=1:abc\nDATABASE_PATH=игры.db\n"
VALUES = {"TELEGRAM_BOT_TOKEN": "1:abc", "DATABASE_PATH": "игры.db"}


@pytest.fixture
def env(tmp_path):
    return tmp_path / ".env"


def given(env, text, **environment):
    env.write_bytes(text if isinstance(text, bytes) else text.encode())
    return gather(environment, env)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_file_reads_the_same_however_it_was_saved(env, encoding, ending):
    assert given(env, TEXT.replace("\n", ending).encode(encoding)).values == VALUES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251", "cp1252", "cp866"])
@pytest.mark.parametrize("comment", ["# ©", "# токен бота"])
def test_a_comment_that_looks_like_noise_does_not_spoil_a_file(env, comment, encoding):
    for text, values in [(comment, {}), (f"{comment}\nOWNER_ID=1", {"OWNER_ID": "1"})]:
        assert given(env, text.encode(encoding, "replace")).values == values


def test_a_last_letter_in_cp1251_is_not_taken_for_half_a_character(env):
    assert given(env, "DATABASE_PATH=Я".encode("cp1251")).values == {"DATABASE_PATH": "Я"}


@pytest.mark.parametrize("path", ["🍕.db", "D:\\ИгрыPizza\\ёж№1.db", "josé.db"])
def test_utf8_is_never_taken_for_another_encoding(env, path):
    assert given(env, f"DATABASE_PATH={path}").values == {"DATABASE_PATH": path}
    assert given(env, f"# 🍕🍕\nDATABASE_PATH=\u200e{path}\u200b").values == {"DATABASE_PATH": path}


@pytest.mark.parametrize(
    "line",
    [
        'TELEGRAM_BOT_TOKEN="1:abc"',
        "TELEGRAM_BOT_TOKEN=' 1:abc '",
        "TELEGRAM_BOT_TOKEN=«1:abc»",
        "export TELEGRAM_BOT_TOKEN=1:abc",
        "\t TELEGRAM_BOT_TOKEN = 1:abc  # mine",
        "TELEGRAM_BOT_TOKEN=\u00a0\u200e1:abc\u200b",
        "TELEGRAM_BOT_TOKEN=1:abc\nTELEGRAM_BOT_TOKEN=",
    ],
)
def test_quotes_spaces_and_export_make_no_difference(env, line):
    assert given(env, line).values == {"TELEGRAM_BOT_TOKEN": "1:abc"}


@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_backslashes_and_dollars_mean_themselves(env, quote):
    path = r"\\nas\new\${HOME}\bot.db"
    assert given(env, f"DATABASE_PATH={quote}{path}{quote}").values["DATABASE_PATH"] == path


def test_the_environment_wins_unless_it_is_empty(env):
    values = given(env, TEXT, TELEGRAM_BOT_TOKEN='"2:xyz" ', DATABASE_PATH="").values
    assert values == VALUES | {"TELEGRAM_BOT_TOKEN": "2:xyz"}


@pytest.mark.parametrize("name", ["COMPOSE_PROJECT_NAME", "DATABASE_URL", "TELEGRAM_API_ID"])
def test_another_programs_key_is_only_a_warning(env, name):
    [warning] = given(env, f"{name}=1").warnings
    assert warning.startswith(f"{name!r} in line 1 of .env is not a setting.")


def test_a_key_that_is_set_twice_is_named(env):
    result = given(env, "LOG_LEVEL=INFO\nLOG_LEVEL=ERROR")
    assert result.values == {"LOG_LEVEL": "ERROR"}
    assert result.warnings == ("LOG_LEVEL is set twice in .env. Line 2 counts.",)


def test_a_token_in_place_of_a_name_is_not_shown(env):
    assert given(env, "1:secret=a").warnings == ("A name in line 1 of .env is not a setting.",)


@pytest.mark.parametrize("before", ["\n\n", "# one\r\n \r\n", "A=1\r\r"])
@pytest.mark.parametrize(
    "line", ["1:secret", "TELEGRAM_BOT_TOKEN: 1:secret", 'A="secret', 'A="secret\nB="', "=secret"]
)
def test_a_line_that_is_no_setting_is_named_by_its_number_alone(env, before, line, caplog):
    with pytest.raises(BadSetting, match=r"Line 3 of \.env") as caught:
        given(env, before + line)
    assert "secret" not in str(caught.value)
    assert not caplog.records


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TEXT.encode() * 20 + "LOG_LEVEL=INFO".encode("utf-16"), "mixes encodings"),
        (TEXT.encode() + "LOG_LEVEL=INFO".encode("utf-16"), "mixes encodings"),
        (TEXT.encode("utf-16") + b"ALLOWED_CHATS=-1005\n", "Line 4 .* plain text"),
        (TEXT.encode("utf-16-le"), "Save it again as UTF-8"),
        (rb"{\rtf1\ansi LOG_LEVEL=INFO}", "Line 1 .* plain text"),
    ],
    ids=["appended to a long file", "appended to a short one", "to UTF-16", "no mark", "rtf"],
)
def test_a_file_that_is_not_plain_text_is_refused_with_the_cause(env, data, cause):
    with pytest.raises(BadSetting, match=cause):
        given(env, data)


def test_a_file_that_notepad_called_env_txt_is_named(env):
    env.with_name(".env.txt").write_text(TEXT, encoding="utf-16")
    assert gather({}, env).warnings == (".env.txt is not read. Rename it to .env.",)


def test_a_folder_called_env_is_no_settings_file(env):
    env.mkdir()
    env.with_name("env").mkdir()
    assert gather({}, env).warnings == ()


def test_saving_keeps_the_other_lines(env):
    env.write_text(TEXT.replace("1:abc", ""), encoding="utf-16")
    envfile.save(env, "TELEGRAM_BOT_TOKEN", "1:abc")
    envfile.save(env, "LOG_LEVEL", "INFO")
    assert env.read_text(encoding="utf-8") == f"{TEXT}LOG_LEVEL=INFO\n"
    assert list(env.parent.iterdir()) == [env]


@pytest.mark.parametrize("after", ["", 'TELEGRAM_BOT_TOKEN=""', "TELEGRAM_BOT_TOKEN= # it's mine"])
def test_saving_keeps_a_value_that_ends_in_a_backslash(env, after):
    env.write_text(f'WEBHOOK_SECRET="a\\"\n{after}')
    envfile.save(env, "TELEGRAM_BOT_TOKEN", "1:abc")
    assert gather({}, env).values == {"WEBHOOK_SECRET": "a\\", "TELEGRAM_BOT_TOKEN": "1:abc"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_a_saved_file_is_its_owners_alone(env):
    env.touch(0o644)
    envfile.save(env, "TELEGRAM_BOT_TOKEN", "1:abc")
    assert env.stat().st_mode & 0o777 == 0o600


def test_any_file_gives_settings_or_one_line_that_keeps_its_secrets(env):
    chance = random.Random(1)
    pieces = [
        *"='\"#\\ \t\n\r:/@[]%~,-.07я\x85\u2028²",
        "export ",
        "http://",
        "socks5://",
        "SECRET_",
    ]
    accepted = 0
    for _ in range(1000):
        lines = (
            f"{name}={''.join(chance.choices(pieces, k=chance.randrange(6)))}"
            for name in chance.sample(NAMES[1:], 2)
        )
        data = bytearray("\n".join(lines).encode(chance.choice(["utf-8", "utf-16"])))
        if chance.random() < 0.2:
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            settings(given(env, bytes(data), TELEGRAM_BOT_TOKEN="1:abc").values)
        except BadSetting as error:
            told = str(error)
            assert len(told.splitlines()) == 1
            assert "SECRET_" not in told or "is not a setting" in told
        else:
            accepted += 1
    assert 50 < accepted < 950
