import re
from pathlib import Path

import pytest

from bot.settings import BadSetting, Settings, database_path, gather, settings
from bot.settings.values import NAMES

ROOT = Path(__file__).parents[3]
WEBHOOK = {"WEBHOOK_URL": "https://bot.example/x", "WEBHOOK_SECRET": "hush", "HTTP_LISTEN": "80"}


def checked(**values):
    return settings({"TELEGRAM_BOT_TOKEN": "1:hush"} | values)


def test_only_the_token_is_required():
    assert checked() == Settings(token="1:hush")


def test_no_secret_is_in_the_repr():
    assert "hush" not in repr(checked(TELEGRAM_PROXY="http://a:hush@127.0.0.1:1", **WEBHOOK))


@pytest.mark.parametrize(
    ("name", "text", "field", "value"),
    [
        ("TELEGRAM_API_URL", "http://127.0.0.1:8081/", "api_url", "http://127.0.0.1:8081"),
        ("DATABASE_PATH", "~/games.db", "database_path", Path.home() / "games.db"),
        ("GROUP_CALLS_PER_MINUTE", "0", "group_calls_per_minute", 0),
        ("TELEGRAM_PROXY", "SOCKS5h://a:b@localhost:1080", "proxy", "socks5://a:b@localhost:1080"),
        ("ALLOWED_CHATS", "-1001, –2;3 4,", "allowed_chats", {-1001, -2, 3, 4}),
        ("HTTP_LISTEN", "8080", "listen", ("127.0.0.1", 8080)),
        ("HTTP_LISTEN", "localhost:8080", "listen", ("localhost", 8080)),
        ("HTTP_LISTEN", "[::1]:8080", "listen", ("::1", 8080)),
        (
            "WEBHOOK_URL",
            "http://127.0.0.1:80/webhook",
            "webhook_url",
            "http://127.0.0.1:80/webhook",
        ),
        ("TELEGRAM_BOT_TOKEN", "1:abc/test", "token", "1:abc/test"),
        ("LOG_LEVEL", "debug", "log_level", "DEBUG"),
    ],
)
def test_a_setting_is_read_as_people_write_it(name, text, field, value):
    assert getattr(checked(**WEBHOOK | {name: text}), field) == value


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("TELEGRAM_BOT_TOKEN", "hush"),
        ("TELEGRAM_BOT_TOKEN", "1:hush/../x"),
        ("TELEGRAM_BOT_TOKEN", "1:hush/tests"),
        ("TELEGRAM_API_URL", "hush.example"),
        ("TELEGRAM_API_URL", "http://localhost/bot"),
        ("TELEGRAM_API_URL", "http://localhost/bot1:hush/"),
        ("DATABASE_PATH", ":memory:"),
        ("DATABASE_PATH", "sqlite:///hush.db"),
        ("DATABASE_PATH", "hush/"),
        ("GROUP_CALLS_PER_MINUTE", "-1"),
        ("GROUP_CALLS_PER_MINUTE", "2.5"),
        ("TELEGRAM_PROXY", "localhost:1080"),
        ("TELEGRAM_PROXY", "socks5://a:hush@localhost"),
        ("TELEGRAM_PROXY", "socks5://a:hush/1@localhost:1080"),
        ("TELEGRAM_PROXY", "tg://proxy?secret=hush"),
        ("ALLOWED_CHATS", "-1001,@hush"),
        ("ALLOWED_CHATS", ","),
        ("WEBHOOK_URL", "http://bot.example/hush"),
        ("WEBHOOK_SECRET", "hush!"),
        ("HTTP_LISTEN", "65536"),
        ("HTTP_LISTEN", "hush"),
        ("LOG_LEVEL", "hush"),
        ("OWNER_ID", "-1005"),
    ],
)
def test_a_wrong_value_is_named_and_not_shown(name, text):
    with pytest.raises(BadSetting, match=f"^{name} ") as caught:
        checked(**WEBHOOK | {name: text})
    assert "hush" not in str(caught.value)


@pytest.mark.parametrize("missing", ["WEBHOOK_SECRET", "HTTP_LISTEN"])
def test_a_webhook_needs_its_secret_and_its_port(missing):
    with pytest.raises(BadSetting, match=f"WEBHOOK_URL needs {missing}"):
        checked(**{name: text for name, text in WEBHOOK.items() if name != missing})


def test_the_database_is_found_whatever_else_is_wrong():
    assert database_path({"LOG_LEVEL": "loud", "DATABASE_PATH": "a.db"}) == Path("a.db")


def test_every_line_of_the_example_file_is_valid_when_switched_on(tmp_path):
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    env = tmp_path / ".env"
    env.write_text(re.sub(r"(?m)^#(?=[A-Z_]+=)", "", example), encoding="utf-8")
    given = gather({"TELEGRAM_BOT_TOKEN": "1:abc", "WEBHOOK_SECRET": "abc"}, env)
    assert (set(given.values), given.warnings) == (set(NAMES), ())
    assert settings(given.values).api_url == Settings("").api_url


@pytest.mark.parametrize("comment", ["  # hush", "\t#hush", "# hush", " # hush@example.org"])
@pytest.mark.parametrize("name", sorted(set(NAMES) - {"DATABASE_PATH"}))
def test_a_comment_that_the_environment_leaves_in_a_value_is_named(tmp_path, name, comment):
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    good = dict(re.findall(r"(?m)^#?([A-Z_]+)=(.*)", example))
    good |= {"TELEGRAM_BOT_TOKEN": "1:hush", "WEBHOOK_SECRET": "hush"}
    for value in (good[name], f'"{good[name]}"', ""):
        with pytest.raises(BadSetting, match=f"^{name} has a comment") as caught:
            settings(gather(good | {name: value + comment}, tmp_path / ".env").values)
        assert "hush" not in str(caught.value)


COMMENTED = [
    *("games.db  # keep this", "games.db #keep", "games.db# keep", "games.db#keep", "games# keep"),
    *("games.db\u00a0# keep", "# none", "#games.db", '"games.db" # keep', "games.db # in a/b.db"),
    *("games.db ; keep", "games.db;", "games.db // keep", '"games.db', "games.db'"),
]


@pytest.mark.parametrize("to_run", [True, False])
@pytest.mark.parametrize("text", COMMENTED)
def test_a_comment_never_names_a_new_database(tmp_path, monkeypatch, text, to_run):
    monkeypatch.chdir(tmp_path)
    Path("games.db").touch()
    with pytest.raises(BadSetting, match=r"^DATABASE_PATH has a comment"):
        gather({"DATABASE_PATH": text}, Path(".env"), to_run=to_run)


@pytest.mark.parametrize("text", ["games.db# keep", "games.db#keep", "#none", "games.db ; keep"])
def test_nor_does_a_comment_that_the_files_parser_leaves_in(tmp_path, text):
    (tmp_path / ".env").write_text(f"DATABASE_PATH={text}")
    with pytest.raises(BadSetting, match=r"^DATABASE_PATH has a comment"):
        gather({}, tmp_path / ".env")


@pytest.mark.parametrize("text", ["games.db  # keep this", "Games #1/new.db", "c#/o'neil#2.db"])
def test_a_hash_in_a_real_name_is_no_comment(tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    Path("games.db  # keep this").touch()
    Path("Games #1").mkdir()
    given = gather({"DATABASE_PATH": text}, Path(".env"))
    assert (database_path(given.values), given.warnings) == (Path(text), ())


def test_a_hash_between_quotes_in_the_file_is_no_comment(tmp_path):
    (tmp_path / ".env").write_text('DATABASE_PATH = "games #1.db" # keep this')
    assert gather({}, tmp_path / ".env").values == {"DATABASE_PATH": "games #1.db"}


def test_a_hash_in_a_proxys_password_is_not_taken_for_a_comment():
    with pytest.raises(BadSetting, match="%23"):
        checked(TELEGRAM_PROXY="socks5://a:hu#sh@localhost:1080")
