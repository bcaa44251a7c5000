"""With ⚖️, the round in which the tokens run out is played to its end."""

from dataclasses import replace

import pytest

from rules import replay
from rules.table.seats import Level

ONE, TWO, FIVE = "MMMMCSTP ", "MMMMCCCC ", "MMMMCCCC SSSSTP TTTTP PPPP "


async def start(group, host, *others, dice):
    await host.says("/newgame")
    for other in others:
        await other.taps("🙋")
    await host.taps("⚖️")
    await group.configure(host, tokens=5)
    group.stage.script(dice)
    await host.taps("▶️")


@pytest.fixture
async def last_round(group, anna, boris, vera):
    """Anna has taken all five tokens, and Boris is to move."""
    await start(group, anna, boris, vera, dice=FIVE + ONE)
    await anna.plays("🍕 🍕 🍕 🍕")


def scores(stage):
    (record,) = stage.records()
    assert (record.to_json()["format"], record.equal_turns) == (2, True)
    assert replay(replace(record, seed=None, seed_sha256=None)).scores == record.scores
    return record.scores


async def test_one_tap_switches_it_and_the_chat_remembers(stage, group, anna):
    await anna.says("/newgame")
    assert await anna.taps("⚖️") == "⚖️ The last round is played to its end"
    await anna.says("/endgame")
    await anna.taps("Yes")
    await stage.restart()
    assert "20 tokens · equal turns" in await anna.says("/newgame")
    assert await anna.taps("⚖️ Equal turns: yes") == "The last token ends the game at once"


async def test_the_pool_caps_nobody_and_the_last_player_sees_what_is_needed(
    stage, group, anna, boris
):
    await start(group, anna, boris, dice=TWO + ONE + TWO + TWO + "SSSSTP TTTTP")
    for player in (anna, boris):
        await player.taps("✋")
    await anna.taps("✋ Bake and take 2 tokens")
    assert group.board.text.replace("\xa0", " ").splitlines()[:4] == [
        *(
            "👑 Anna 4 · Boris 1",
            "🔔 The last round!",
            "To win: these two and 🍕🍕 more",
            "To tie: these two and 🍕 more",
        )
    ]
    assert group.board.text.endswith("Stop now, and Anna wins.")
    await boris.plays("🍕 🍕")
    assert group.board.text.endswith("Stop now, and you win!")
    await boris.taps("✋ Bake: 4 tokens, end the game")
    assert group.last.text.startswith("🏁 Boris wins!")
    assert scores(stage) == (4, 5)
    assert "🥇 Boris — 1 win of 1" in await anna.says("/top")


async def test_no_win_is_promised_while_the_next_player_can_still_catch_up(group, anna, boris):
    await start(group, anna, boris, dice=TWO + ONE + TWO)
    for player in (anna, boris):
        await player.taps("✋")
    assert group.board.text.endswith("One more? Almost no risk.")
    onward, stop = group.board.buttons[:2]
    assert (onward.style, stop.style) == ("success", None)


async def test_a_player_is_told_when_only_a_tie_is_left_and_when_nothing_is(
    stage, group, anna, boris, vera
):
    await start(
        group, anna, boris, vera, dice=TWO + ONE + "MMMMCSTP MMMMMMM " + FIVE[:-5] + ONE * 2
    )
    await anna.taps("✋")
    await boris.taps("✋")
    await vera.taps("🍕")
    await anna.plays("🍕 🍕 ✋")
    assert "but can tie.\nTo draw level: this one and 🍕🍕🍕🍕 more\n" in group.board.text
    assert "lead" not in group.board.text
    await boris.taps("✋")
    assert "Vera can no longer win. Bake for fun!" in group.board.text
    assert "Stop now, and you" not in group.board.text


@pytest.mark.usefixtures("last_round")
async def test_somebody_who_joins_in_the_last_round_gets_a_turn(stage, group, boris, vera):
    stage.script(ONE * 2)
    late = group.person("Gleb")
    await late.says("/join")
    for player in (boris, vera, late):
        await player.taps("✋")
    assert scores(stage) == (5, 1, 1, 1)


@pytest.mark.usefixtures("last_round")
async def test_the_game_ends_when_the_last_player_due_leaves(stage, group, boris, vera):
    await vera.says("/leave")
    assert not group.is_over
    await boris.says("/leave")
    assert group.is_over
    assert scores(stage) == (5, 1, 0)


@pytest.mark.usefixtures("last_round")
async def test_somebody_who_returns_plays_only_if_their_seat_is_still_to_come(
    stage, group, boris, vera
):
    stage.script(ONE)
    await vera.says("/leave")
    await vera.says("/join")
    await boris.says("/leave")
    await boris.says("/join")
    await vera.taps("✋")
    assert scores(stage) == (5, 1, 1)


@pytest.mark.usefixtures("last_round")
async def test_with_too_few_players_the_last_round_waits_until_nobody_is_due(
    stage, group, anna, boris, vera
):
    await anna.says("/leave")
    await boris.says("/leave")
    assert "needs another player" in group.board.text
    await vera.says("/leave")
    assert group.is_over
    assert [message for message in group.said if message.rows] == [group.board]
    assert scores(stage) == (5, 1, 0)


@pytest.mark.usefixtures("last_round")
async def test_a_skip_can_end_the_last_round(stage, group, anna, boris):
    stage.script("MMCCSSTP")
    await boris.taps("✋")
    await stage.wait(240)
    await anna.taps("⏭")
    assert scores(stage) == (5, 1, 0)


async def test_computers_hints_and_the_review_know_of_it(stage, group, anna):
    await anna.says("/newgame")
    await anna.plays("🤖 🤖 🤖 ⚖️ ⚙️ 👥 ⭐ ⭐")
    await anna.presses(group.board.rows[1][0])
    await anna.plays("Back")
    await group.configure(anna, tokens=5)
    await anna.taps("▶️")
    assert "Chance to win" in await anna.taps("💡")
    await group.play_on()
    (record,) = stage.records()
    assert set(record.seats) == {"person", *(f"computer:{level}" for level in Level)}
    assert len(record.turns) % 4 == 0
    await anna.taps("📈")
    assert "The dice were" in await anna.taps("🍀")
