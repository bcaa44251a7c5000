"""A bot with ALLOWED_CHATS, and with blocks."""

import pytest

from tests.service.faults import tamper, writes
from tests.stage import Place

pytestmark = pytest.mark.may_log("is refused")


@pytest.fixture
async def closed(stage, group):
    await stage.restart(allowed_chats=frozenset({group.chat.id}))


async def may_play(human):
    return "private bot" not in await human.in_private.says("/help")


def rows_about(human):
    stage = human.place.stage
    tables = stage.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    rows = [(name, row) for (name,) in tables for row in stage.query(f"SELECT * FROM {name}")]
    return [name for name, row in rows if {human.person.id, human.person.name} & set(row)]


async def start_timed_game(host, *others):
    await host.says("/newgame")
    for other in others:
        await other.taps("🙋")
    await host.plays("⚙️ ⏱ Back ▶️" if others else "🤖 ⚙️ ⏱ Back ▶️")


async def test_a_child_who_taps_the_tutorial_gets_it_and_is_not_invited(closed, group, anna, vera):
    await anna.says("/start")
    assert not await may_play(vera)
    await vera.taps("🎓")
    assert "🎓" in await vera.follows(vera.last_tap.answer)
    assert rows_about(vera) == ["admissions"]
    await anna.says("/newgame")
    assert not any("📣" in label for label in group.labels)


@pytest.mark.parametrize("command", ["/top", "/id", "/privacy", "/board", "/forgetme"])
async def test_any_command_admits_but_the_one_that_erases(closed, vera, command):
    await vera.says(command)
    assert await may_play(vera) is (command != "/forgetme")


async def test_a_refused_tap_admits_and_another_group_does_not(stage, closed, group, anna, vera):
    await vera.within(stage.group("Work")).says("/id")
    assert rows_about(vera) == []
    await anna.says("/newgame")
    await vera.taps("▶️")
    assert await may_play(vera)


async def test_an_open_bot_keeps_nothing_of_somebody_without_a_seat(stage, closed, vera):
    await vera.says("/rules")
    await stage.restart(allowed_chats=frozenset())
    assert rows_about(vera) == []
    await vera.taps("🎓")
    assert rows_about(vera) == []


async def test_somebody_who_played_before_the_list_was_set_is_in(stage, group, anna):
    await anna.says("/newgame")
    await stage.restart(allowed_chats=frozenset({group.chat.id}))
    assert await may_play(anna)


@pytest.mark.parametrize("command", ["/help", "/newgame"])
async def test_leaving_ends_it_with_or_without_a_seat(stage, closed, group, vera, command):
    await vera.says(command)
    group.chat.leave(vera.person)
    await stage.settle()
    assert not await may_play(vera)
    assert "admissions" not in rows_about(vera)


async def test_forgetme_ends_it(closed, vera):
    await vera.says("/help")
    await vera.says("/forgetme")
    assert await vera.taps("No") == "Nothing is erased."
    await vera.says("/forgetme")
    await vera.taps("Yes")
    assert rows_about(vera) == []
    assert not await may_play(vera)


async def test_it_follows_an_upgrade_in_any_order(stage, closed, group, anna, vera):
    await anna.says("/help")
    new = Place(stage, group.chat.upgrade(notices=()))
    await stage.restart(allowed_chats=frozenset({group.chat.id, new.chat.id}))
    await vera.within(new).says("/help")
    group.chat.announce_upgrade("new")
    await stage.settle()
    await stage.restart(allowed_chats=frozenset({new.chat.id}))
    assert await may_play(anna)
    assert await may_play(vera)


async def test_a_blocked_group_admits_nobody(stage, closed, group, anna, vera):
    await anna.says("/help")
    tamper(stage, "INSERT INTO blocked VALUES (?)", group.chat.id)
    await vera.says("/help")
    assert not await may_play(anna)
    tamper(stage, "DELETE FROM blocked")
    assert (await may_play(anna), await may_play(vera)) == (True, False)


async def test_somebody_not_yet_allowed_is_offered_a_button_that_explains(closed, vera):
    query = await vera.types_the_bots_name()
    assert (query.results, query.is_personal, query.cache_time) == ([], True, 0)
    assert "send /start there" in await vera.follows(query.button)
    await vera.says("/start")
    query = await vera.types_the_bots_name()
    assert (len(query.results), query.button) == (1, None)


async def test_a_refused_groups_timer_stops_and_later_starts_afresh(stage, group, anna, boris):
    await start_timed_game(anna, boris)
    await stage.wait(30)
    before = len(writes(stage))
    await stage.restart(allowed_chats=frozenset({1}))
    await stage.wait(600)
    assert len(writes(stage)) == before
    await stage.restart(allowed_chats=frozenset())
    await stage.wait(35)
    assert "Time is running out" not in group.board.text
    await stage.wait(10)
    assert "Time is running out" in group.board.text


async def test_a_private_game_waits_while_its_player_is_out_of_the_group(
    stage, closed, group, anna
):
    await anna.says("/help")
    alone = anna.in_private
    await start_timed_game(alone)
    group.chat.leave(anna.person)
    await stage.wait(600)
    assert "Time is running out" not in alone.place.board.text
    await group.enter(anna.person).says("/help")
    await stage.wait(45)
    assert "Time is running out" in alone.place.board.text


async def test_a_strangers_card_starts_a_game_only_with_an_allowed_person(stage, group, anna):
    elsewhere = stage.group("Strangers")
    olga, pavel = elsewhere.person("Olga"), elsewhere.person("Pavel")
    await olga.posts_a_card()
    for stranger in (olga, pavel):
        await stranger.taps("🙋")
    await stage.restart(allowed_chats=frozenset({group.chat.id}))
    assert "private bot" in await olga.taps("▶️")
    await anna.says("/help")
    await anna.within(elsewhere).taps("🙋")
    assert await olga.taps("▶️") == "Olga starts"


async def test_a_blocked_person_can_be_erased_in_private_and_stays_blocked(stage, group, anna):
    await anna.says("/newgame")
    alone = anna.in_private
    await alone.says("/newgame")
    tamper(stage, "INSERT INTO blocked VALUES (?)", anna.person.id)
    assert await anna.says("/forgetme") == ""
    await alone.says("/forgetme")
    question = alone.place.last
    assert await alone.taps("No") == "Nothing is erased."
    assert question not in alone.place.said
    await alone.says("/forgetme")
    assert (await alone.taps("Yes")).endswith("in the owner's list of blocks.")
    assert rows_about(anna) == ["blocked"]
    assert await alone.says("/start") == ""


async def test_somebody_who_may_not_play_may_still_read_what_is_stored(closed, vera):
    assert not await may_play(vera)
    assert "/forgetme" in await vera.in_private.says("/privacy")
