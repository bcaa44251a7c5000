"""The bot's menus, descriptions and picture."""

from telegram import BotCommandScope

from bot.screens.pictures import picture
from bot.screens.texts import LANGUAGES
from tests.bot.network.test_transport import bot_at
from tests.stage import Stage


async def test_our_menu_is_shown_whatever_menus_the_token_had(tmp_path):
    stage = Stage(tmp_path, profile=True)
    async with stage:
        async with bot_at(stage.telegram.url, stage.telegram.token) as earlier:
            await earlier.set_my_commands([("old", "old")], language_code="de")
            for scope in ("all_private_chats", "all_group_chats", "all_chat_administrators"):
                for code in (None, "ru"):
                    await earlier.set_my_commands([("old", "old")], BotCommandScope(scope), code)
        await stage.restart()
        group = stage.group()
        for language, words in [("ru", "начать партию"), ("de", "start a game")]:
            member, admin = (group.person("Sam", language).person for _ in range(2))
            group.chat.admins.add(admin)
            private = stage.telegram.private(member)
            for who, where in [(member, group.chat), (admin, group.chat), (member, private)]:
                menu = stage.telegram.menu_for(who, where)
                assert list(menu) == ["newgame", "board", "rules", "top", "settings", "help"]
                assert menu["newgame"] == words


async def test_the_first_start_clears_old_menus_in_languages_that_we_lack(tmp_path):
    stage = Stage(tmp_path, profile=True)
    menus = stage.telegram.profile.commands
    for scope in ("default", "all_private_chats", "all_group_chats", "all_chat_administrators"):
        menus[scope, "de"] = menus[scope, "ko"] = {"old": "old"}
    async with stage:
        group = stage.group()
        for language in ("de", "ko"):
            member, admin = (group.person("Sam", language).person for _ in range(2))
            group.chat.admins.add(admin)
            private = stage.telegram.private(member)
            for who, where in [(member, group.chat), (admin, group.chat), (member, private)]:
                assert "newgame" in stage.telegram.menu_for(who, where)
        stage.telegram.calls.clear()
        await stage.restart()
        assert "deleteMyCommands" not in {call.method for call in stage.telegram.calls}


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
