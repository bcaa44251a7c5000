"""The link that adds the bot to a group gets one answer, whether or not the bot was there."""

import pytest


async def use_the_link(human):
    """Returns the texts that the bot sends in answer."""
    place = human.place
    before = list(place.said)
    place.chat.add_bot_by_link(human.person, "play")
    await place.stage.wait(3)
    return [each.text for each in place.said if each not in before]


@pytest.mark.parametrize("supergroup", [False, True])
@pytest.mark.parametrize("with_bot", [False, True])
async def test_each_use_of_the_link_gets_one_welcome(stage, with_bot, supergroup):
    anna = stage.group(with_bot=with_bot, supergroup=supergroup).person("Anna")
    for _ in range(2):
        [welcome] = await use_the_link(anna)
        assert "Bake pizzas" in welcome


@pytest.mark.parametrize("was_removed", [False, True])
async def test_during_a_game_the_link_brings_the_board_down(stage, group, anna, boris, was_removed):
    await group.start_game(anna, boris)
    board = group.board
    if was_removed:
        group.chat.remove_bot()
    assert await use_the_link(anna) == [board.text]
    assert board.deleted


async def test_the_start_may_come_before_word_of_being_added(stage, group, anna):
    await anna.says(f"/start@{stage.telegram.username} play")
    group.chat.add_bot(anna.person)
    await stage.wait(3)
    assert len(group.said) == 1


@pytest.mark.parametrize(("pause", "by_the_same_person"), [(0, False), (10, True)])
async def test_a_link_is_answered_soon_after_the_bot_was_added_by_hand(
    stage, pause, by_the_same_person
):
    group = stage.group(with_bot=False)
    anna, boris = group.person("Anna"), group.person("Boris")
    group.chat.add_bot(anna.person)
    await stage.wait(pause)
    assert len(await use_the_link(anna if by_the_same_person else boris)) == 1
