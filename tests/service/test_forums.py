import pytest

from bot.demo.standin import GENERAL
from tests.service.faults import writes


@pytest.fixture
def group(stage):
    return stage.group(forum=True)


@pytest.fixture
def games(group):
    return group.chat.open_topic("Games")


async def start_in(thread, anna, boris):
    """Of five tokens, each turn can take two."""
    await anna.says("/newgame", thread=thread)
    await boris.taps("🙋")
    await anna.place.configure(anna, tokens=5)
    anna.place.stage.script("MMMMCCCC " * 3)
    await anna.taps("▶️")


def link(group, thread):
    return f"https://t.me/c/{str(group.chat.id)[4:]}/{thread or 1}"


async def take_a_turn(player):
    await player.taps("✋")


async def play_to_the_end(group):
    for _ in range(3):
        if not group.is_over:
            await take_a_turn(group.mover)
    assert group.is_over


@pytest.mark.parametrize("in_general", [False, True])
async def test_a_game_stays_in_its_topic(group, games, anna, boris, in_general):
    home, other = (GENERAL, games) if in_general else (games, GENERAL)
    await start_in(home, anna, boris)
    board, said = group.board, await boris.says("/board", thread=other)
    pointer = f"The game is elsewhere in this chat: {link(group, home)}"
    assert (pointer in said, board.deleted) == (True, True)
    await play_to_the_end(group)
    assert [each.text for each in group.said if each.text and each.thread != home] == [pointer]
    assert group.last.thread == home


async def test_a_chain_of_replies_outside_a_forum_is_no_topic(stage):
    group = stage.group(supergroup=True)
    anna = group.person("Anna")
    assert await anna.says("/newgame", reply_to=group.chat.say(anna.person, "Anyone?"))
    assert group.board.reply_to is None


async def test_newgame_in_another_topic_says_that_one_is_seated_and_where(
    group, games, anna, boris
):
    await anna.says("/newgame", thread=games)
    said = await boris.says("/newgame")
    assert f"Boris is in! The game is elsewhere in this chat: {link(group, games)}" in said


async def test_a_game_whose_topic_is_deleted_goes_on_in_general(group, games, anna, boris):
    await start_in(games, anna, boris)
    board = group.board
    group.chat.delete_topic(games)
    await anna.says("/board")
    assert (group.board.thread, group.board.text) == (GENERAL, board.text)
    await play_to_the_end(group)


@pytest.mark.parametrize("edits_pass", [False, True])
@pytest.mark.parametrize("in_general", [False, True])
async def test_a_game_whose_topic_is_closed_stays_there(
    stage, group, games, anna, boris, vera, in_general, edits_pass
):
    home, other = (GENERAL, games) if in_general else (games, GENERAL)
    await start_in(home, anna, boris)
    group.chat.edits_pass = edits_pass
    group.chat.close_topic(home)
    await take_a_turn(anna)
    assert await vera.says("/help", thread=other)
    assert (group.board.thread, group.mover) == (home, boris if edits_pass else anna)
    group.chat.reopen_topic(home)
    await stage.wait(60)
    assert (group.board.thread, group.mover) == (home, boris)


async def test_an_ending_with_nowhere_to_go_does_not_block_the_next_game(group, games, anna, boris):
    await start_in(GENERAL, anna, boris)
    await take_a_turn(anna)
    await take_a_turn(boris)
    group.chat.close_topic(GENERAL)
    await take_a_turn(anna)
    await anna.says("/newgame", thread=games)
    assert (group.board.thread, "▶️ Start" in group.labels) == (games, True)


async def test_settings_asked_for_in_another_topic_say_where_the_lobby_is(group, games, anna):
    await anna.says("/newgame", thread=games)
    assert link(group, games) in await anna.says("/settings")


async def test_a_reply_whose_topic_is_deleted_goes_to_general(stage, group, games, anna):
    group.chat.say(anna.person, "/rules", thread=games)
    group.chat.delete_topic(games)
    await stage.settle()
    assert (group.last.thread, bool(group.last.photo)) == (GENERAL, True)


@pytest.mark.parametrize("depth", [1, 2])
async def test_a_game_opened_under_a_channels_post_stays_among_its_comments(stage, depth):
    group = stage.group(supergroup=True)
    anna, boris = group.person("Anna"), group.person("Boris")
    above = post = group.chat.channel_post("Pizza tonight")
    if depth == 2:
        above = group.chat.say(boris.person, "Yes!", reply_to=post)
    await anna.says("/newgame", reply_to=above)
    lobby = group.board
    await boris.plays("🙋 ❓")
    await group.configure(anna, tokens=5)
    await stage.restart()
    await anna.taps("▶️")
    await group.play_on()
    await anna.taps("🔁")
    assert {each.thread for each in group.said} == {post.id}
    assert (group.board, lobby.reply_to.text, "▶️ Start" in group.labels) == (
        lobby,
        "/newgame",
        True,
    )


async def test_a_game_in_a_chain_of_replies_pings_only_whoever_asked_for_it(stage):
    group = stage.group(supergroup=True)
    anna, boris, vera = map(group.person, ("Anna", "Boris", "Vera"))
    reply = group.chat.say(boris.person, "Yes!", reply_to=group.chat.say(vera.person, "Anyone?"))
    await anna.says("/newgame", reply_to=reply)
    await boris.plays("🙋 ▶️")
    await stage.wait(3600)
    await boris.says("/board", reply_to=group.board)
    await group.play_on()
    sends = [call for call in writes(stage) if call.method == "sendMessage"]
    assert (len(sends), group.said, group.board.reply_to.text) == (2, [group.board], "/board")


async def test_a_plain_message_with_its_own_id_as_a_thread_is_in_the_main_chat(stage):
    group = stage.group(supergroup=True)
    anna, boris = group.person("Anna"), group.person("Boris")
    await start_in(GENERAL, anna, boris)
    assert await boris.says("/board") == group.board.text
    await play_to_the_end(group)
    await anna.taps("🔁")
    assert await boris.says("/board") == group.board.text
    assert {(each.thread, each.reply_to) for each in group.said} == {(None, None)}


@pytest.mark.parametrize("as_a_reply", [False, True])
async def test_a_game_whose_topics_are_turned_off_is_in_the_main_chat(
    group, games, anna, boris, as_a_reply
):
    await start_in(games, anna, boris)
    await take_a_turn(anna)
    board = group.board
    group.chat.turn_topics_off()
    assert await boris.says("/board", reply_to=board if as_a_reply else None) == board.text
    assert board.deleted
    await play_to_the_end(group)


async def test_a_rematch_after_topics_are_turned_off_is_in_the_main_chat(group, games, anna, boris):
    await start_in(games, anna, boris)
    await play_to_the_end(group)
    group.chat.turn_topics_off()
    await anna.taps("🔁")
    assert await boris.says("/board") == group.board.text


@pytest.mark.parametrize(("who", "label"), [("Anna", "Go on"), ("Vera", "🙋")])
async def test_a_question_in_another_topic_is_followed_by_a_link(
    group, games, anna, boris, vera, who, label
):
    await start_in(games, anna, boris)
    asker, talk = {"Anna": anna, "Vera": vera}[who], group.chat.open_topic("Talk")
    await asker.says("/newgame", thread=talk)
    await asker.taps(label)
    (pointer,) = (each for each in group.said if each.text and each.thread == talk)
    assert pointer.text == f"The game is elsewhere in this chat: {link(group, games)}"
