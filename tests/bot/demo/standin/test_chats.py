import pytest
from telegram import Update

from bot.demo.standin import GENERAL
from tests.bot.demo.standin.client import keyboard


async def refusal_to_send(bot, chat, **params):
    return await bot.refusal("sendMessage", chat_id=chat.id, text="Hi", **params)


async def test_the_bot_cannot_write_first_or_when_blocked(telegram, bot, anna):
    chat = telegram.private(anna)
    assert (
        await refusal_to_send(bot, chat) == "Forbidden: bot can't initiate conversation with a user"
    )
    chat.say(anna, "/start")
    await bot.send(chat)
    chat.block_bot()
    assert await refusal_to_send(bot, chat) == "Forbidden: bot was blocked by the user"
    chat.unblock_bot()
    await bot.send(chat)


async def test_privacy_mode_lets_only_commands_and_replies_through(bot, group, anna):
    question = await bot.send(group)
    group.say(anna, "Dinner is ready")
    group.say(anna, "/newgame@some_bot now")
    group.say(anna, "Grandpa", reply_to=question)
    command, reply = (update["message"] for update in await bot.take_updates())
    assert command["entities"] == [{"type": "bot_command", "offset": 0, "length": 17}]
    assert reply["reply_to_message"]["message_id"] == question.id


async def test_those_who_hide_share_a_sender(bot, group, anna):
    group.say(anna, "/newgame", anonymous=True)
    group.say(anna, "/newgame", as_channel=True)
    admin, channel = (update["message"] for update in await bot.take_updates())
    assert (admin["from"]["id"], admin["sender_chat"]["id"]) == (1087968824, group.id)
    assert (channel["from"]["id"], channel["sender_chat"]["type"]) == (136817688, "channel")


async def test_a_forwarded_command_names_its_origin(bot, group, anna):
    group.say(anna, "/leave", forwarded=True)
    group.say(anna, "/leave")
    forwarded, own = (Update.de_json(update).message for update in await bot.take_updates())
    assert (forwarded.from_user.id, forwarded.forward_origin.type) == (anna.id, "hidden_user")
    assert own.forward_origin is None


async def test_a_tap_echoes_its_message_unless_that_is_gone(bot, group, anna):
    board = await bot.send(group, reply_markup=keyboard(["Roll"]))
    group.tap(anna, board, "Roll")
    group.delete(board)
    group.tap(anna, board, "Roll")
    whole, gone = (update["callback_query"]["message"] for update in await bot.take_updates())
    assert whole["reply_markup"] == keyboard(["Roll"])
    assert gone == {"chat": whole["chat"], "message_id": board.id, "date": 0}


@pytest.mark.parametrize(
    ("supergroup", "ban", "reason"),
    [
        (False, True, "bot was kicked from the group chat"),
        (True, False, "bot is not a member of the supergroup chat"),
    ],
)
async def test_a_removed_bot_is_forbidden_until_added_again(telegram, bot, supergroup, ban, reason):
    group = telegram.group("Family", supergroup=supergroup)
    group.remove_bot(ban=ban)
    assert await refusal_to_send(bot, group) == f"Forbidden: {reason}"
    group.add_bot()
    await bot.send(group)


async def test_a_muted_bot_gets_a_bad_request(bot, group):
    board = await bot.send(group)
    group.mute_bot()
    assert "Bad Request: not enough rights" in await refusal_to_send(bot, group)
    edit = {"chat_id": group.id, "message_id": board.id, "text": "New"}
    assert "Bad Request: have no write access" in await bot.refusal("editMessageText", **edit)
    group.unmute_bot()
    await bot.call("editMessageText", **edit)


@pytest.mark.parametrize("edits_pass", [False, True])
@pytest.mark.parametrize("reason", ["have no write access to the chat", "TOPIC_CLOSED"])
async def test_edits_and_deletes_may_pass_where_sends_do_not(telegram, bot, reason, edits_pass):
    forum = telegram.group("Family", forum=True)
    forum.edits_pass = edits_pass
    board = await bot.send(forum, message_thread_id=forum.open_topic("Games"))
    if reason == "TOPIC_CLOSED":
        forum.close_topic(board.thread)
    else:
        forum.mute_bot()
    target = {"chat_id": forum.id, "message_id": board.id}
    replies = [
        await bot.reply("editMessageText", text="New", **target),
        await bot.reply("deleteMessage", **target),
    ]
    expected = None if edits_pass else f"Bad Request: {reason}"
    assert [reply.get("description") for reply in replies] == [expected, expected]
    assert board.deleted == edits_pass


async def test_slow_mode_spaces_the_sends_of_a_bot_that_is_no_admin(telegram, bot, clock, group):
    group.slow_mode = 60
    board = await bot.send(group)
    clock.now += 2
    reply = await bot.reply("sendMessage", chat_id=group.id, text="Hi")
    assert (reply["error_code"], reply["parameters"]) == (429, {"retry_after": 58})
    await bot.call("editMessageText", chat_id=group.id, message_id=board.id, text="New")
    clock.now += 58
    await bot.send(group)
    group.admins.add(telegram.bot)
    await bot.send(group)


async def test_members_are_told_apart_and_counted(telegram, bot, group, anna):
    boris, vera = telegram.person("Boris"), telegram.person("Vera")
    group.admins.add(anna)
    group.join(boris)
    group.join(vera)
    group.leave(vera)
    statuses = [
        (await bot.call("getChatMember", chat_id=group.id, user_id=person.id))["status"]
        for person in (anna, boris, vera)
    ]
    assert statuses == ["administrator", "member", "left"]
    assert await bot.call("sendChatAction", chat_id=group.id, action="typing")


async def test_a_topic_takes_messages_until_it_is_closed_or_deleted(telegram, bot):
    forum = telegram.group("Family", forum=True)
    games = forum.open_topic("Games")
    board = await bot.send(forum, message_thread_id=games)
    forum.close_topic(games)
    assert await refusal_to_send(bot, forum, message_thread_id=games) == "Bad Request: TOPIC_CLOSED"
    forum.delete_topic(games)
    assert "message thread not found" in await refusal_to_send(bot, forum, message_thread_id=games)
    assert board.deleted


async def test_general_has_no_thread_id_and_can_be_closed(telegram, bot):
    forum = telegram.group("Family", forum=True)
    assert "message_thread_id" not in await bot.call("sendMessage", chat_id=forum.id, text="Hi")
    assert "message thread not found" in await refusal_to_send(bot, forum, message_thread_id=1)
    forum.close_topic(GENERAL)
    assert await refusal_to_send(bot, forum) == "Bad Request: TOPIC_CLOSED"


async def test_a_reply_outside_a_forum_has_a_thread_id_but_is_no_topic(telegram, bot, anna):
    group = telegram.group("Family", supergroup=True)
    question = await bot.send(group)
    group.say(anna, "/newgame", reply_to=question)
    [update] = await bot.take_updates()
    assert update["message"]["message_thread_id"] == question.id
    assert "is_topic_message" not in update["message"]


@pytest.mark.parametrize("notices", [("old", "new"), ("new", "old"), ()])
async def test_an_upgrade_is_announced_in_any_order_or_not_at_all(bot, group, notices):
    new = group.upgrade(notices)
    expected = {"old": (group.id, new.id, None), "new": (new.id, None, group.id)}
    messages = [update["message"] for update in await bot.take_updates()]
    assert [
        (each["chat"]["id"], each.get("migrate_to_chat_id"), each.get("migrate_from_chat_id"))
        for each in messages
    ] == [expected[where] for where in notices]


async def test_an_upgrade_also_says_that_the_bot_was_added(bot, group, anna):
    new = group.upgrade(by=anna)
    added, _, _ = await bot.take_updates()
    change = added["my_chat_member"]
    statuses = [change[f"{when}_chat_member"]["status"] for when in ("old", "new")]
    assert (change["chat"]["id"], change["from"]["id"]) == (new.id, anna.id)
    assert statuses == ["left", "member"]


async def test_the_link_to_a_group_that_has_the_bot_sends_only_start(telegram, bot, anna):
    group = telegram.group("Family", with_bot=False)
    group.add_bot_by_link(anna, "play")
    assert len(await bot.take_updates()) == 3
    group.add_bot_by_link(anna, "play")
    [update] = await bot.take_updates()
    assert update["message"]["text"] == f"/start@{telegram.username} play"


async def test_a_plain_message_in_a_supergroup_has_its_own_id_as_a_thread(telegram, bot, anna):
    plain = telegram.group("Family", supergroup=True).say(anna, "/board")
    [update] = await bot.take_updates()
    assert (update["message"]["message_thread_id"], plain.thread) == (plain.id, None)


async def test_once_topics_are_off_a_sends_thread_id_is_ignored(telegram, bot):
    forum = telegram.group("Family", forum=True)
    topic = forum.open_topic("Games")
    old = await bot.send(forum, message_thread_id=topic)
    forum.turn_topics_off()
    assert (await bot.send(forum, message_thread_id=topic)).thread is None
    assert old.to_json()["message_thread_id"] == topic
    assert "is_topic_message" not in old.to_json()


async def test_an_upgraded_group_points_to_its_successor_except_on_edits(bot, group, anna):
    board = await bot.send(group)
    new = group.upgrade()
    for method, params in {
        "sendMessage": {"text": "Hi"},
        "getChatMember": {"user_id": anna.id},
        "sendChatAction": {"action": "typing"},
    }.items():
        reply = await bot.reply(method, chat_id=group.id, **params)
        assert reply["parameters"] == {"migrate_to_chat_id": new.id}
    await bot.call("editMessageText", chat_id=group.id, message_id=board.id, text="New")


async def test_a_real_library_understands_every_kind_of_update(telegram, bot, anna):
    group = telegram.group("Family", with_bot=False)
    group.add_bot(anna)
    group.edit(group.say(anna, "/help"), "/newgame")
    forum = group.upgrade(forum=True)
    topic = forum.open_topic("Games")
    forum.tap(anna, await bot.send(forum, message_thread_id=topic), "roll")
    forum.close_topic(topic)
    forum.reopen_topic(topic)
    forum.mute_bot()
    forum.leave(anna)
    forum.remove_bot()
    updates = [Update.de_json(update) for update in await bot.take_updates()]
    changes = [update.my_chat_member for update in updates if update.my_chat_member]
    assert [each.new_chat_member.status for each in changes] == [
        "member",
        "member",
        "restricted",
        "kicked",
    ]
    assert all(update.effective_chat for update in updates)
    assert sum(update.edited_message is not None for update in updates) == 1
