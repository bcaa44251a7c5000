"""The bot's menus, descriptions and picture."""

from collections import Counter

from bot.demo.standin import ApiError
from bot.owner.profile import MENU
from bot.screens import pages
from bot.screens.pictures import picture
from bot.screens.texts import LANGUAGES, texts_for
from tests.stage import Stage

MENUS = 2 * (len(LANGUAGES) + 1)  # for private chats and groups, in each language and for the rest


def profile_calls(stage):
    return [call.method for call in stage.telegram.calls if "My" in call.method]


def refuse_a_menu(stage, number, error):
    async def hook(call, take_effect):
        if call.method == "setMyCommands" and profile_calls(stage).count(call.method) == number:
            raise error

    stage.telegram.hook = hook


async def test_our_menu_is_shown_whatever_menus_the_token_had(tmp_path):
    stage = Stage(tmp_path, profile=True)
    for scope in ("default", "all_private_chats", "all_group_chats", "all_chat_administrators"):
        for code in ("", "ru"):
            stage.telegram.profile.commands[scope, code] = {"old": "old"}
    async with stage:
        group = stage.group()
        for language, ours in [("ru", "ru"), ("ko", "en"), (None, "en")]:
            member, admin = (group.person("Sam", language).person for _ in range(2))
            group.chat.admins.add(admin)
            private = stage.telegram.private(member)
            for who, where in [(member, group.chat), (admin, group.chat), (member, private)]:
                menu = stage.telegram.menu_for(who, where)
                assert list(menu) == [
                    "newgame",
                    "daily",
                    "board",
                    "rules",
                    "top",
                    "settings",
                    "help",
                ]
                assert menu["newgame"] == pages.descriptions(texts_for(ours))["newgame"]


async def test_menus_are_sent_last_and_again_only_when_they_have_changed(tmp_path, monkeypatch):
    async with Stage(tmp_path, profile=True) as stage:
        first = profile_calls(stage)
        after_the_picture = Counter(first[first.index("setMyProfilePhoto") + 1 :])
        assert set(after_the_picture) == {"setMyCommands", "getMyCommands"}
        assert after_the_picture["setMyCommands"] == first.count("setMyCommands") == MENUS
        assert after_the_picture["getMyCommands"] == len(LANGUAGES) + 1
        await stage.restart()
        assert profile_calls(stage) == first

        monkeypatch.setattr("bot.owner.profile.MENU", MENU[:2])
        await stage.restart()
        assert profile_calls(stage).count("setMyCommands") == 2 * MENUS
        anna = stage.telegram.person("Anna", language="ru")
        assert tuple(stage.telegram.menu_for(anna, stage.telegram.private(anna))) == MENU[:2]


async def test_a_wait_is_logged_and_a_start_cut_short_by_it_goes_on_from_there(tmp_path, caplog):
    stage = Stage(tmp_path, profile=True)
    refuse_a_menu(stage, 5, ApiError.flood(1127))
    async with stage:
        assert "wait 1127 s with the bot's menu" in caplog.text
        assert await stage.group().person("Anna").says("/help")
        assert len(stage.telegram.profile.commands) == 4
        await stage.restart()
        assert len(stage.telegram.profile.commands) == MENUS
        assert profile_calls(stage).count("setMyCommands") == MENUS + 1


async def test_a_menu_that_was_rejected_is_tried_at_the_next_start(tmp_path, caplog):
    stage = Stage(tmp_path, profile=True)
    refuse_a_menu(stage, 1, ApiError(400, "Bad Request: BOT_COMMAND_INVALID"))
    async with stage:
        assert "refused the bot's menu" in caplog.text
        assert len(stage.telegram.profile.commands) == MENUS - 2
        await stage.restart()
        assert len(stage.telegram.profile.commands) == MENUS


async def test_the_first_start_fills_in_the_profile_and_no_later_one_does(tmp_path):
    async with Stage(tmp_path, profile=True) as stage:
        profile = stage.telegram.profile
        for texts in (profile.descriptions, profile.short_descriptions):
            assert set(texts) == {"", *(language[:2] for language in LANGUAGES)}
            assert len(set(texts.values())) == len(LANGUAGES)
        assert profile.photos == [picture("profile")]
        profile.descriptions.clear()
        await stage.restart()
        assert (profile.descriptions, len(profile.photos)) == ({}, 1)


async def test_what_the_owner_has_set_is_neither_overwritten_nor_hidden(tmp_path):
    stage = Stage(tmp_path, profile=True)
    profile = stage.telegram.profile
    profile.descriptions[""], profile.short_descriptions["ru"] = "Mine", "Моё"
    profile.photos.append(own := picture("rules"))
    async with stage:
        assert (profile.descriptions, profile.photos) == ({"": "Mine"}, [own])
        assert profile.short_descriptions["ru"] == "Моё"
        assert "pizzas" in profile.short_descriptions[""]
