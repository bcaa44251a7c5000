"""Comments under a channel's post, which are chains of replies in its discussion group."""

import pytest
from telegram import Update

from tests.bot.demo.standin.client import keyboard


@pytest.fixture
def group(telegram):
    return telegram.group("Readers", supergroup=True)


@pytest.fixture
def post(group):
    return group.channel_post("Pizza tonight")


async def test_every_reply_down_the_chain_has_the_posts_thread_and_is_no_topic(
    bot, group, post, anna
):
    first = group.say(anna, "/newgame", reply_to=post)
    group.say(anna, "/rules", reply_to=first)
    group.say(anna, "/help", thread=post.id)
    heard = [Update.de_json(update).message for update in await bot.take_updates()]
    assert {(each.message_thread_id, each.is_topic_message) for each in heard} == {(post.id, None)}
    assert [each.reply_to_message.id for each in heard] == [post.id, first.id, post.id]
    quoted = heard[0].reply_to_message
    assert (quoted.is_automatic_forward, quoted.from_user.id) == (True, 777000)
    assert quoted.sender_chat == quoted.forward_origin.chat
    assert heard[1].reply_to_message.reply_to_message is None


async def test_the_bot_comments_by_replying_and_a_tap_says_where(bot, group, post, anna):
    comment = group.say(anna, "/newgame", reply_to=post)
    await bot.take_updates()
    for target in (post, comment):
        reply = {"message_id": target.id}
        board = await bot.send(group, reply_parameters=reply, reply_markup=keyboard(["Roll"]))
        group.tap(anna, board, "Roll")
        [update] = await bot.take_updates()
        tapped = update["callback_query"]["message"]
        assert board.thread == tapped["message_thread_id"] == post.id
        assert tapped["reply_to_message"]["message_id"] == target.id


async def test_a_thread_cannot_be_named_outside_a_forum(bot, group, post, anna):
    group.say(anna, "/newgame", reply_to=post)
    for reply in ({}, {"reply_parameters": {"message_id": post.id}}):
        refusal = await bot.refusal(
            "sendMessage", chat_id=group.id, text="Hi", message_thread_id=post.id, **reply
        )
        assert refusal == "Bad Request: message thread not found"


async def test_a_reply_to_a_deleted_post_is_refused_or_lands_in_the_group(bot, group, post):
    group.delete(post)
    reply = {"message_id": post.id}
    refusal = await bot.refusal("sendMessage", chat_id=group.id, text=".", reply_parameters=reply)
    assert refusal == "Bad Request: message to be replied not found"
    sent = await bot.send(group, reply_parameters={**reply, "allow_sending_without_reply": True})
    assert (sent.thread, sent.reply_to) == (None, None)


async def lands_in(bot, group, target):
    reply = {"message_id": target.id, "allow_sending_without_reply": True}
    return (await bot.send(group, reply_parameters=reply)).thread


async def test_the_bot_can_reply_only_to_what_it_has_seen(telegram, bot, group, post, anna):
    comment = group.say(anna, "Anyone?", reply_to=post)
    command = group.say(anna, "/newgame", reply_to=comment)
    assert [await lands_in(bot, group, each) for each in (post, comment, command)] == [
        None,
        post.id,
        post.id,
    ]
    reply = {"message_id": post.id}
    refusal = await bot.refusal("sendMessage", chat_id=group.id, text=".", reply_parameters=reply)
    assert refusal == "Bad Request: message to be replied not found"
    group.admins.add(telegram.bot)
    assert await lands_in(bot, group, post) == post.id


async def test_what_was_seen_is_forgotten_until_a_tap_shows_it_again(bot, clock, group, post, anna):
    command = group.say(anna, "/newgame", reply_to=post)
    board = await bot.send(group, reply_parameters={"message_id": command.id})
    clock.now += 3600
    assert await lands_in(bot, group, command) is None
    assert await lands_in(bot, group, board) == post.id
    group.tap(anna, board, "Roll")
    assert await lands_in(bot, group, command) == post.id


async def test_a_basic_group_has_no_threads(telegram, anna):
    group = telegram.group("Family")
    reply = group.say(anna, "Yes", reply_to=group.say(anna, "Pizza?"))
    assert "message_thread_id" not in reply.to_json()
