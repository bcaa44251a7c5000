"""A group's scoreboard. Unless a scene waits, it is Thursday: 8 pizzas in 2 turns."""

import pytest

from storage.backup import back_up
from storage.restore import restore
from tests.service.faults import tamper
from tests.stage import signed
from tests.stage.orders import FRIDAY, MONDAY, SUNDAY, play_order, rolls_of, take_turns, wait_for


def scoreboard(place):
    (only,) = [each for each in place.said if each.text.startswith("🧾")]
    return only


async def joins(human):
    await human.taps("🧾", scoreboard(human.place))


@pytest.fixture
async def family(group, anna, boris):
    await anna.says("/daily")
    for each in (anna, boris):
        await joins(each)
    return group


async def test_an_empty_scoreboard_says_what_it_is_and_its_button_opens_the_order(stage, anna):
    assert await anna.says("/daily") == (
        "🧾 Thursday's order: 8 🍕 in 2 turns\n\n"
        "Everybody bakes the same order alone, in about a minute, and their stars show up here."
    )
    posted = scoreboard(anna.place)
    assert f'<a href="https://t.me/{stage.telegram.username}?start=daily">' in posted.html
    assert not await anna.taps("🧾")
    assert (await anna.follows(anna.last_tap.answer)).startswith("🧾 Order of the day: bake 8")
    assert (anna.place.said, stage.edits_tried(posted), posted.silent) == ([posted], 0, True)


async def test_the_first_result_brings_it_down_and_later_ones_are_edited_in(
    family, anna, boris, vera
):
    posted = scoreboard(family)
    await play_order(anna, 3, 3, 2)
    moved = scoreboard(family)
    assert (posted.deleted, moved.silent) == (True, True)
    await play_order(vera, 4, 4)
    assert moved.edits == 0  # she has not asked to be on it
    await play_order(boris, 4, 4)
    assert scoreboard(family) is moved
    assert moved.text.replace("\xa0", " ") == (
        "🧾 Thursday's order: 8 🍕 in 2 turns\n\n"
        "⭐⭐⭐ Boris: 4 + 4\n⭐⭐ Anna: 3 + 3 + 2\n\n"
        "This week: Boris 3 ⭐ · Anna 2 ⭐"
    )
    assert moved.mentions == []
    await joins(vera)
    assert "⭐⭐⭐ Boris: 4 + 4\n⭐⭐⭐ Vera: 4 + 4\n" in moved.text


async def test_a_result_that_joins_later_is_the_days_first_and_moves_nothing(family, anna, vera):
    posted = scoreboard(family)
    await play_order(vera, 0, 0)
    await joins(vera)
    await play_order(anna, 0, 0)
    assert scoreboard(family) is posted
    assert "⭐ Anna: 🔥 + 🔥\n⭐ Vera: 🔥 + 🔥" in posted.text


async def test_the_clock_posts_nothing_and_a_tap_on_yesterdays_turns_it(stage, family, anna):
    await play_order(anna, 4, 4)
    calls = len([call for call in stage.telegram.calls if call.chat])
    await wait_for(stage, FRIDAY)
    await stage.restart()
    assert len([call for call in stage.telegram.calls if call.chat]) == calls
    thursdays = scoreboard(family)
    await joins(anna)
    assert thursdays.text.startswith("🧾 Friday's order: 13 🍕 in 4 turns\n\nEverybody")


async def test_the_most_stars_win_the_week_and_a_tie_is_shared(stage, family, anna, boris, vera):
    await play_order(anna, 4, 4)
    await play_order(boris, 0, 0)
    await play_order(vera, 4, 4)
    await wait_for(stage, MONDAY)
    await play_order(boris, 4, 3)
    assert scoreboard(family).text.endswith(
        "This week: Boris\xa03\xa0⭐\n🏆 Last week: Anna orders pizza for everyone!"
    )
    await joins(vera)
    assert scoreboard(family).text.endswith("🏆 Last week is a tie 🤝 Anna, Vera")
    await wait_for(stage, MONDAY)
    await wait_for(stage, MONDAY)
    assert "week" not in await anna.says("/daily")


async def test_an_order_finished_after_midnight_adds_to_its_week_but_not_after_that_week(
    stage, family, anna, boris
):
    stage.script(rolls_of(4, 4))
    await anna.in_private.says("/daily")
    await wait_for(stage, FRIDAY, hour=0.1)
    posted = scoreboard(family)
    await take_turns(anna.in_private, 4, 4)
    assert scoreboard(family) is posted
    assert posted.text.endswith("show up here.\n\nThis week: Anna\xa03\xa0⭐")
    await play_order(boris, 3, 3, 3, 3, 1)
    await wait_for(stage, SUNDAY, hour=23.9)
    stage.script(rolls_of(4, 4, 3))
    await boris.in_private.says("/daily")
    await wait_for(stage, MONDAY, hour=0.1)
    await take_turns(boris.in_private, 4, 4, 3)
    assert "Sunday" not in scoreboard(family).text
    assert (await anna.says("/daily")).endswith("🏆 Last week: Anna orders pizza for everyone!")
    assert "stars: 5 ⭐" in await boris.says("/stats")


async def test_a_deleted_scoreboard_stays_away_until_it_is_asked_for(stage, family, anna, boris):
    family.chat.delete(scoreboard(family))
    await play_order(anna, 4, 4)
    await wait_for(stage, FRIDAY)
    await play_order(boris, 0, 0, 0)
    assert family.said == []
    assert "⭐ Boris: 🔥 + 🔥 + 🔥" in await anna.says("/daily")


async def test_one_that_is_too_old_to_delete_loses_its_names(stage, family, anna):
    await play_order(anna, 4, 4)
    old = scoreboard(family)
    await wait_for(stage, MONDAY)
    await play_order(anna, 4, 3)
    assert (old.text, old.buttons) == ("⬇️ The order of the day has moved down.", [])
    assert scoreboard(family).id > old.id


async def test_a_result_reaches_each_of_its_players_groups_and_the_door_leaves_them_all(
    stage, family, anna
):
    work = stage.group("Work")
    await anna.within(work).says("/daily")
    await joins(anna.within(work))
    alone = await play_order(anna, 4, 4)
    assert ["Anna" in scoreboard(each).text for each in (family, work)] == [True, True]
    assert "no longer show" in await alone.taps("🚪")
    assert ["Anna" in scoreboard(each).text for each in (family, work)] == [False, False]
    assert (alone.place.labels, len(alone.place.said)) == (["📣 Share"], 1)


async def test_a_new_name_reaches_it_and_an_erased_one_leaves_it(stage, family, anna, boris):
    await play_order(anna, 4, 4)
    await wait_for(stage, MONDAY)
    await play_order(anna, 4, 3)
    anna.person.name = "<b>Anya⭐"
    await anna.in_private.says("/help")
    assert scoreboard(family).text.count("<b>Anya*") == 3
    await anna.in_private.says("/forgetme")
    await anna.in_private.taps("Yes")
    assert [each.text for each in family.said if "An" in each.text] == []


async def test_namesakes_are_told_apart_and_the_tables_regular_keeps_the_name(family, anna):
    other = family.person("Anna")
    await other.says("/newgame")
    await joins(other)
    await play_order(anna, 4, 4)
    await play_order(other, 0, 0)
    assert "⭐⭐⭐ Anna (2): 4 + 4\n⭐ Anna: 🔥 + 🔥" in scoreboard(family).text


async def test_leaving_the_group_leaves_the_scoreboard(stage, family, anna):
    await play_order(anna, 4, 4)
    family.chat.leave(anna.person)
    await stage.settle()
    assert "Anna" not in scoreboard(family).text
    await anna.in_private.says("/daily")
    assert signed(anna.in_private.place.board, "🚪") is None


async def test_a_blocked_person_is_hidden_until_they_are_let_back_in(stage, family, anna):
    await play_order(anna, 4, 4)
    tamper(stage, "INSERT INTO blocked VALUES (?)", anna.person.id)
    await stage.restart()
    assert "Anna" not in scoreboard(family).text
    assert await anna.in_private.says("/daily") == ""
    tamper(stage, "DELETE FROM blocked")
    await stage.restart()
    assert "Anna" in scoreboard(family).text


@pytest.mark.may_log("is refused")
async def test_a_closed_bot_lets_in_who_taps_and_leaves_a_refused_group_alone(
    stage, family, anna, vera
):
    work = stage.group("Work")
    await vera.within(work).says("/daily")
    await joins(vera.within(work))
    await stage.restart(allowed_chats=frozenset({family.chat.id}))
    assert "private bot" in await vera.in_private.says("/start daily")
    await joins(vera)
    await play_order(vera, 4, 4)
    vera.person.name = "Verochka"
    await vera.in_private.says("/help")
    assert ["Ver" in scoreboard(each).text for each in (family, work)] == [True, False]


async def test_a_lobby_does_not_invite_those_on_the_scoreboard(family, vera):
    await vera.says("/newgame")
    assert signed(family.board, "📣") is None


async def test_it_stays_in_the_topic_where_it_was_last_asked_for(stage):
    forum = stage.group(forum=True)
    anna, games, news = forum.person("Anna"), *map(forum.chat.open_topic, ["Games", "News"])
    await anna.says("/daily", thread=news)
    await anna.says("/daily", thread=games)
    await joins(anna)
    await play_order(anna, 4, 4)
    assert (scoreboard(forum).thread, "Anna" in scoreboard(forum).text) == (games, True)


async def test_it_follows_the_group_into_a_supergroup(stage, family, anna, boris):
    await play_order(anna, 4, 4)
    family.chat = family.chat.upgrade()
    await stage.wait(5)
    await play_order(boris, 0, 0)
    assert "⭐⭐⭐ Anna: 4 + 4\n⭐ Boris" in scoreboard(family).text


async def test_its_button_means_nothing_outside_a_group(family, anna):
    await anna.in_private.says("/start")
    assert (
        await anna.in_private.presses(scoreboard(family).buttons[0].data) == "That is an old button"
    )


async def test_after_a_restore_a_tap_leaves_one_scoreboard_that_works(
    stage, family, anna, boris, tmp_path
):
    back_up(stage.database, tmp_path / "night.db")
    await play_order(anna, 4, 4)
    await stage.stop()
    restore(tmp_path / "night.db", stage.database)
    await stage.start()
    await joins(boris)
    await play_order(boris, 0, 0)
    assert "⭐ Boris" in scoreboard(family).text


async def test_closing_the_bot_keeps_those_on_the_familys_scoreboard(stage, family, anna):
    await stage.restart(allowed_chats=frozenset({family.chat.id}))
    assert (await anna.in_private.says("/daily")).startswith("🧾")


@pytest.mark.may_log("is refused")
async def test_leaving_counts_while_the_group_is_not_allowed(stage, family, anna):
    await anna.says("/newgame")
    await stage.restart(allowed_chats=frozenset({1}))
    family.chat.leave(anna.person)
    await stage.settle()
    assert "Anna" in family.board.text
    await stage.restart(allowed_chats=frozenset({family.chat.id}))
    assert "private bot" in await anna.in_private.says("/daily")


@pytest.mark.may_log("asks for a pause")
async def test_a_move_that_slow_mode_holds_up_is_given_up(stage, family, anna):
    family.chat.slow_mode = 900
    await play_order(anna, 4, 4)
    assert "Anna" in scoreboard(family).text
    family.chat.delete(scoreboard(family))
    await stage.wait(1000)
    assert family.said == []


async def test_a_result_that_could_not_be_shown_on_its_day_moves_nothing_later(stage, family, anna):
    tamper(stage, "INSERT INTO blocked VALUES (?)", family.chat.id)
    await play_order(anna, 4, 4)
    posted = scoreboard(family)
    await wait_for(stage, FRIDAY)
    tamper(stage, "DELETE FROM blocked")
    await stage.restart()
    assert (family.said, "Anna" in posted.text) == ([posted], True)


async def test_a_new_language_reaches_it(family, anna):
    await anna.says("/language ru")
    assert "Заказ" in scoreboard(family).text.title()


async def test_a_second_tap_by_somebody_who_is_on_it_edits_nothing(stage, family, anna):
    await play_order(anna, 4, 4)
    await joins(anna)
    assert stage.edits_tried(scoreboard(family)) == 0


async def test_yesterdays_stars_that_join_are_not_the_days_first_result(stage, family, anna, vera):
    await play_order(vera, 4, 4)
    await wait_for(stage, FRIDAY)
    await joins(vera)
    posted = scoreboard(family)
    await play_order(anna, 0, 0, 0)
    assert posted.deleted


async def test_its_buttons_data_on_another_message_moves_nothing(family, vera):
    posted = scoreboard(family)
    await vera.says("/start")
    await vera.presses(posted.buttons[0], family.last)
    assert scoreboard(family) is posted


async def test_the_door_of_an_older_result_leaves_todays_order_where_it_is(stage, family, anna):
    alone = await play_order(anna, 4, 4)
    result = alone.place.last
    await wait_for(stage, FRIDAY)
    await alone.says("/daily")
    order = alone.place.last
    assert "no longer show" in await alone.taps("🚪", result)
    assert alone.place.said == [result, order]
    await alone.says("/forgetme")
    await alone.taps("Yes")
    assert "no longer show" in await alone.taps("🚪", result)
