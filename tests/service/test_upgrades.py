"""A group becomes a supergroup, with a new id and none of its messages."""

from itertools import permutations

import pytest

from tests.service.faults import BEFORE, once, tamper
from tests.stage import Place

ORDERS = list(permutations(("added", "old", "new")))
NOTICES = [("added", "old", "new"), ("new", "old", "added"), ("old",), ("new",), ()]


async def with_a_history_and_a_game_on(group, anna, boris):
    await group.start_game(anna, boris, tokens=5, hard=True, dice="MMMMCCCC " * 3)
    for player in (anna, boris, anna):
        await player.taps("✋")
    group.stage.script("MMMMCSTP")
    await anna.taps("🔁")
    await anna.taps("▶️")
    await group.mover.taps("🍕")


def upgrade(group, notices):
    return Place(group.stage, group.chat.upgrade(notices))


@pytest.mark.parametrize("notices", NOTICES, ids=str)
async def test_an_upgrade_keeps_the_game_the_settings_and_the_history(
    stage, group, anna, boris, notices
):
    await with_a_history_and_a_game_on(group, anna, boris)
    board, top = group.board, await anna.says("/top")
    new = upgrade(group, notices)
    if not notices:
        await anna.within(new).says("/help")
    await stage.settle()
    assert (new.board.text, new.board.rows) == (board.text, board.rows)
    assert len([message for message in new.said if message.rows]) == 1
    assert await anna.within(new).says("/top") == top
    await new.play_on()
    await anna.within(new).says("/newgame")
    await boris.within(new).taps("🙋")
    await anna.within(new).taps("▶️")
    assert "5 tokens left" in new.board.text.replace("\xa0", " ")
    assert [(r.chat_id, r.max_salt) for r in stage.records()] == [(new.chat.id, 1)] * 2


async def test_with_no_notice_the_next_send_finds_the_supergroup(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    new = upgrade(group, ())
    assert await anna.taps("✋") == "🍕 You take 1 token!"
    assert new.mover.person is boris.person


async def test_a_lobby_opened_before_the_notices_gives_way_to_the_game(
    stage, group, anna, boris, vera
):
    await group.start_game(anna, boris)
    new = upgrade(group, ())
    await vera.within(new).says("/newgame")
    for where in ("new", "old"):
        group.chat.announce_upgrade(where)
    await stage.settle()
    assert [each.text for each in new.said if each.rows] == [group.board.text]


async def test_an_unannounced_upgrade_is_found_though_the_first_inquiry_fails(
    stage, group, anna, boris
):
    await group.start_game(anna, boris)
    new = upgrade(group, ())
    stage.telegram.hook = once("sendChatAction", BEFORE)
    await anna.within(new).says("/newgame")
    await stage.wait(1)
    assert [each.text for each in new.said if each.rows] == [group.board.text]


async def test_another_supergroup_of_the_same_people_takes_nothing_over(stage, group, anna, boris):
    await group.start_game(anna, boris)
    work = stage.group("Work", supergroup=True)
    await anna.within(work).says("/newgame")
    assert "▶️ Start" in work.labels
    assert stage.query("SELECT count(*) FROM games WHERE status = 'live'") == [(2,)]


@pytest.mark.parametrize("notices", NOTICES, ids=str)
async def test_an_upgraded_group_stays_allowed(stage, group, anna, boris, notices):
    await stage.restart(allowed_chats=frozenset({group.chat.id}))
    await group.start_game(anna, boris, dice="MMMMCSTP")
    new = upgrade(group, notices)
    await anna.within(new).says("/board")
    await stage.wait(3)
    assert len(new.said) == 1
    await stage.restart()
    assert "Rolled" in await anna.within(new).taps("🍕")


async def test_a_chat_that_is_not_allowed_is_told_its_id_and_leaves_no_trace(
    stage, group, anna, caplog
):
    await stage.restart(allowed_chats=frozenset({1}))
    assert (await anna.says("/newgame")).endswith(f"allow this chat: {group.chat.id}")
    assert "private bot" in await anna.presses("new", group.last)
    assert f"Chat {group.chat.id} is refused" in caplog.text
    assert stage.query("SELECT * FROM chats") == stage.query("SELECT * FROM players") == []


@pytest.mark.may_log("is refused")
async def test_only_an_allowed_groups_players_may_play_in_private(stage, group, anna, vera):
    await stage.restart(allowed_chats=frozenset({group.chat.id}))
    await anna.says("/newgame")
    assert "private bot" not in await anna.in_private.says("/newgame")
    assert "private bot" in await vera.in_private.says("/newgame")


async def test_an_unannounced_upgrade_is_found_when_a_player_taps_a_newcomers_lobby(
    group, anna, boris, vera
):
    await group.start_game(anna, boris)
    new = upgrade(group, ())
    await vera.within(new).says("/newgame")
    await anna.within(new).taps("🙋")
    assert [each.text for each in new.said if each.rows] == [group.board.text]


async def test_a_group_is_asked_after_once_however_often_its_player_speaks_elsewhere(stage, anna):
    await anna.says("/newgame")
    at_work = anna.within(stage.group("Work", supergroup=True))
    for _ in range(3):
        await at_work.says("/top")
    assert [call.method for call in stage.telegram.calls].count("sendChatAction") == 1


@pytest.mark.may_log("cannot be read")
async def test_a_damaged_game_gives_way_to_a_lobby_opened_before_the_notices(
    stage, group, anna, boris, vera
):
    await group.start_game(anna, boris)
    new = upgrade(group, ())
    await vera.within(new).says("/newgame")
    tamper(stage, "UPDATE games SET state = '' WHERE id = ?", group.game_id)
    group.chat.announce_upgrade("new")
    assert "Vera (host)" in await vera.within(new).says("/board")


@pytest.mark.parametrize("is_closed", [False, True])
@pytest.mark.parametrize("has_a_game", [False, True])
@pytest.mark.parametrize("order", ORDERS, ids="-".join)
async def test_an_upgrade_brings_nothing_but_the_game(
    stage, group, anna, boris, order, has_a_game, is_closed
):
    if is_closed:
        await stage.restart(allowed_chats=frozenset({group.chat.id}))
    if has_a_game:
        await group.start_game(anna, boris)
    new = upgrade(group, ())
    frames = new.film()
    for notice in order:
        group.chat.announce_upgrade(notice)
        await stage.wait(1.4)
    await stage.wait(10)
    assert [each.text for each in frames] == ([group.board.text] if has_a_game else [])


async def test_being_added_by_a_player_reveals_an_upgrade_whose_notices_are_lost(
    stage, group, anna, boris
):
    await group.start_game(anna, boris)
    new = Place(stage, group.chat.upgrade(["added"], by=anna.person))
    await stage.wait(10)
    assert [each.text for each in new.said] == [group.board.text]


async def test_a_command_that_overtakes_the_notices_is_not_refused(stage, group, vera):
    await stage.restart(allowed_chats=frozenset({group.chat.id}))
    new = upgrade(group, ())
    await vera.within(new).says("/newgame")
    await stage.wait(2)
    group.chat.announce_upgrade("new")
    await stage.wait(1)
    assert ["Vera (host)" in each.text for each in new.said] == [True]


@pytest.mark.may_log("is refused")
@pytest.mark.parametrize(("allowed", "words"), [((), "Bake pizzas"), ((1,), "private bot")])
async def test_a_supergroup_that_is_new_is_answered_after_three_seconds(
    stage, anna, allowed, words
):
    await stage.restart(allowed_chats=frozenset(allowed))
    club = stage.group("Club", supergroup=True, with_bot=False)
    club.chat.add_bot(anna.person)
    await stage.wait(3)
    assert [words in each.text for each in club.said] == [True]


async def test_an_upgraded_group_that_adds_the_bot_again_is_welcomed(stage, group):
    new = upgrade(group, ORDERS[0])
    await stage.wait(10)
    new.chat.remove_bot()
    new.chat.add_bot()
    await stage.settle()
    assert "Bake pizzas" in new.last.text
