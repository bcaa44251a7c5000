import pytest
from telegram import Bot, InputProfilePhotoStatic

from tests.bot.demo.standin.client import jpeg, png

ATTACHED = {"type": "static", "photo": "attach://face"}


def menu(name):
    return [{"command": name, "description": "."}]


async def peel_menus(telegram, bot, person, chat):
    """Set a menu in every scope, then delete whichever is shown until none is."""
    here = {"chat_id": chat.id}
    scopes = {
        "default": {},
        "all_private_chats": {},
        "all_group_chats": {},
        "all_chat_administrators": {},
        "chat": here,
        "chat_administrators": here,
        "chat_member": {**here, "user_id": person.id},
    }
    for kind, ids in scopes.items():
        await bot.call("setMyCommands", commands=menu(kind), scope={"type": kind, **ids})
    shown = []
    while kinds := list(telegram.menu_for(person, chat)):
        shown += kinds
        await bot.call("deleteMyCommands", scope={"type": kinds[0], **scopes[kinds[0]]})
    return " ".join(shown)


async def test_the_narrowest_scope_that_applies_is_shown(telegram, bot, group, anna):
    private = await peel_menus(telegram, bot, anna, telegram.private(anna))
    assert private == "chat all_private_chats default"
    member = await peel_menus(telegram, bot, anna, group)
    assert member == "chat_member chat all_group_chats default"
    group.admins.add(anna)
    assert await peel_menus(telegram, bot, anna, group) == (
        "chat_member chat_administrators chat all_chat_administrators all_group_chats default"
    )


async def test_the_scope_counts_before_the_language(telegram, bot, group, anna):
    anya = telegram.person("Аня", language="ru-RU")
    await bot.call("setMyCommands", commands=menu("plain"))
    await bot.call("setMyCommands", commands=menu("russian"), language_code="ru")
    await bot.call("setMyCommands", commands=menu("group"), scope={"type": "all_group_chats"})
    assert list(telegram.menu_for(anya, telegram.private(anya))) == ["russian"]
    assert list(telegram.menu_for(anna, telegram.private(anna))) == ["plain"]
    assert list(telegram.menu_for(anya, group)) == ["group"]


async def test_a_menu_is_read_back_only_from_where_it_was_set(bot):
    await bot.call("setMyCommands", commands=menu("plain"))
    assert await bot.call("getMyCommands") == menu("plain")
    assert await bot.call("getMyCommands", language_code="ru") == []
    assert await bot.call("getMyCommands", scope={"type": "all_group_chats"}) == []


@pytest.mark.parametrize(
    ("method", "field", "longest"),
    [("MyDescription", "description", 512), ("MyShortDescription", "short_description", 120)],
)
async def test_each_language_has_its_own_description(telegram, bot, method, field, longest):
    text = "я" * longest
    await bot.call(f"set{method}", **{field: "Pizza"})
    await bot.call(f"set{method}", **{field: text}, language_code="ru")
    assert "_INVALID" in await bot.refusal(f"set{method}", **{field: text + "я"})
    assert getattr(telegram.profile, f"{field}s") == {"": "Pizza", "ru": text}
    assert await bot.call(f"get{method}", language_code="ru") == {field: text}
    await bot.call(f"set{method}", language_code="ru")
    assert await bot.call(f"get{method}", language_code="ru") == {field: ""}


async def test_a_real_library_sets_the_photo_and_finds_it(telegram):
    async with Bot(telegram.token, base_url=f"{telegram.url}/bot") as bot:
        assert (await bot.get_user_profile_photos(bot.id)).total_count == 0
        await bot.set_my_profile_photo(InputProfilePhotoStatic(jpeg().content))
        [[size]] = (await bot.get_user_profile_photos(bot.id, limit=1)).photos
    assert (size.width, telegram.profile.photos) == (160, [jpeg().content])


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"photo": ATTACHED, "face": png()}, "IMAGE_PROCESS_FAILED"),
        ({"photo": {"type": "static", "photo": "photo1"}}, "has the wrong type"),
        ({"photo": ATTACHED, "other": jpeg()}, "nothing refers to attach://other"),
    ],
)
async def test_a_profile_photo_must_be_a_fresh_jpeg(telegram, bot, params, reason):
    assert reason in await bot.refusal("setMyProfilePhoto", **params)
    assert telegram.profile.photos == []


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"commands": menu("NewGame")}, "BOT_COMMAND_INVALID"),
        ({"commands": [{"command": "play", "description": ""}]}, "DESCRIPTION_INVALID"),
        ({"commands": [], "language_code": "pt-br"}, "invalid language code"),
        ({"commands": [], "scope": {"type": "everyone"}}, "Unsupported type"),
        ({"commands": [], "scope": {"type": "chat", "chat_id": -5}}, "chat not found"),
    ],
)
async def test_a_bad_menu_is_refused(bot, params, reason):
    assert reason in await bot.refusal("setMyCommands", **params)
