import pytest

from bot.settings import BadSetting, gather
from bot.settings.spelling import meant_by
from bot.settings.values import NAMES

MEANT_FOR_ALLOWED_CHATS = """
    ALLOWED_CHAT allowed_chats allowedChats ALLOWEDCHATS ALLOWED-CHATS ALLOWED__CHATS ALOWED_CHAT
    ALLOW_CHATS ALLOWED_CAHTS ALLOWED_СНАТS CHATS_ALLOWED ALLOWED_CHAT_ID ALLOWED_CHAT_IDS
    ALLOWED_CHATS_LIST TELEGRAM_ALLOWED_CHATS PIZZA_MARATHON_ALLOWED_CHAT_IDS MY_ALLOWED_CHATS
"""
OTHER_PROGRAMS = """
    PATH HOME USER PWD LOGNAME LANG TERM _ PYTHONPATH HTTP_PROXY https_proxy ALL_PROXY PROXY
    DATABASE_URL DATABASE_HOST DATABASE_PORT DATABASE_PASS DATABASE_NAME DATA_PATH LOG_DIR LOG_FILE
    LOGS_DIRECTORY SYSTEMD_LOG_LEVEL NPM_CONFIG_LOGLEVEL SHLVL LISTEN_FDS LISTEN_PID
    HTTP_PORT NO_PROXY
    ALLOWED_HOSTS DJANGO_ALLOWED_HOSTS ALLOWED_PATHS ALLOWED_ORIGINS ALLOWED_CHARS ALLOWED_CHARTS
    ALLOWED_CHAINS ALLOWED_CHANNELS ALLOWED_CHECKS ALLOWED_CIDRS ALLOWED_CLIENTS ALLOWED_IPS
    KUBERNETES_SERVICE_HOST PIZZA_MARATHON_PORT PIZZA_MARATHON_SERVICE_PORT ALLOWED_CHATS_PORT
    TELEGRAM_BOT_PORT WEBHOOK_PORT CI CI_JOB_TOKEN CI_API_V4_URL GITHUB_API_URL GITHUB_TOKEN TOKEN
    API_URL DISCORD_BOT_TOKEN SLACK_WEBHOOK_URL TELEGRAM_API_ID TELEGRAM_API_HASH TELEGRAM_CHAT_ID
"""


@pytest.fixture
def env(tmp_path):
    return tmp_path / ".env"


@pytest.fixture(params=["the environment", "line 1 of .env"])
def place(request):
    return request.param


@pytest.fixture
def given(env, place):
    def with_one_name(name, value, to_run=True, **environment):
        if place == "the environment":
            environment[name] = value
        else:
            env.write_text(f"{name}={value}", encoding="utf-8")
        return gather(environment, env, to_run=to_run)

    return with_one_name


@pytest.mark.parametrize("name", MEANT_FOR_ALLOWED_CHATS.split())
def test_a_near_miss_that_would_let_everyone_in_stops_the_start(given, place, name):
    with pytest.raises(BadSetting, match=f"'{name}' in {place} .* Did you mean ALLOWED_CHATS"):
        given(name, "-1005")


@pytest.mark.parametrize("name", ["ALLOWED_CHATS ", "\ufeffALLOWED_CHATS"])
def test_an_invisible_character_in_a_variables_name_is_shown(env, name):
    with pytest.raises(BadSetting, match="Did you mean ALLOWED_CHATS") as caught:
        gather({name: "-1005"}, env)
    assert repr(name) in str(caught.value)


def test_it_only_warns_once_the_right_name_is_set_or_if_the_bot_is_not_to_run(given):
    assert len(given("ALLOWED_CHAT", "-1005", ALLOWED_CHATS="1").warnings) == 1
    assert len(given("ALLOWED_CHAT", "-1005", to_run=False).warnings) == 1


def test_it_does_not_count_when_it_is_empty(given):
    assert given("ALLOWED_CHAT", "").warnings == ()


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("BOT_TOKEN", "TELEGRAM_BOT_TOKEN"),
        ("TELEGRAM_TOKEN", "TELEGRAM_BOT_TOKEN"),
        ("TG_PROXY", "TELEGRAM_PROXY"),
        ("OWNER_IDS", "OWNER_ID"),
        ("log_level", "LOG_LEVEL"),
        ("PIZZA_DATABASE_PATH", "DATABASE_PATH"),
        ("GROUP_CALLS_PER_MIN", "GROUP_CALLS_PER_MINUTE"),
    ],
)
def test_a_near_miss_of_another_setting_warns_and_is_not_used(given, place, name, meant):
    result = given(name, "secret")
    warning = f"'{name}' in {place} is not a setting. Did you mean {meant}?"
    assert (result.values, result.warnings) == ({}, (warning,))


@pytest.mark.parametrize("setting", NAMES)
def test_every_slip_of_one_key_is_eventd(setting):
    for place, letter in enumerate(setting):
        before, after = setting[:place], setting[place + 1 :]
        swapped = after[:1] + letter + after[1:]
        for rest in (after, "Q" + after, letter * 2 + after, swapped):
            assert meant_by(before + rest) == setting, before + rest


def test_other_programs_names_raise_no_alarm(env):
    assert gather(dict.fromkeys(OTHER_PROGRAMS.split(), "1"), env).warnings == ()
