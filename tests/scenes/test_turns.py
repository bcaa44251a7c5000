import pytest

from bot.demo.standin import Button
from rules import replay
from tests.stage import signed

WORKED_EXAMPLE = "MCCCS*** CCP MT MCS ST * TP* P P** *"


async def test_a_game_runs_from_newgame_to_the_winner(stage, group, anna, boris):
    await group.start_game(anna, boris)
    await group.play_on()
    (record,) = stage.records()
    assert replay(record).scores == record.scores
    assert (record.players, record.tokens) == (("Anna", "Boris"), 20)
    (ending,) = group.said
    assert (ending.text[0], stage.edits_tried(ending)) == ("🏁", 0)


async def test_the_board_shows_the_table(group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS*** CCP")
    await anna.plays("✏️ 🧀🧀🧀🧂 🍄 🌭 🧂 🧂 Roll")
    assert group.board.text.replace("\xa0", " ").splitlines() == [
        "Anna 0 · Boris 0",
        "20 tokens left",
        "",
        "🍄 🧀 🌭 🍅 🌶️",
        "🍽️ 🍕 🍽️ 🍽️ 🍽️",
        "Set aside: 🍄 🌭 🧂🧂",
        "",
        "👉 Anna bakes and rolls:",
        "🎲 🧀🧀 🌶️",
        "No longer needed: 🧀🧀",
        "Which dice to keep?",
    ]
    assert group.labels == ["Keep 🌶️ → 🎲", "✏️ Other move", "💡 Hint"]
    assert group.board.mentions == [anna.person]


async def test_one_tap_bakes_keeps_the_spare_salt_and_rolls(group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS*** MSTPP")
    assert group.labels == [
        *("🍕 Bake 🧀, keep 🧂🧂 🎲", "🍕 Bake 🍄🧂🧂🧂 → 🎲", "🍕 Bake 🌭🧂🧂🧂 → 🎲"),
        *("✋ Bake and take 1 token", "✏️ Other move", "💡 Hint"),
    ]
    assert await anna.taps("🧀") == "🍕 Rolled: 🍄🌭🍅🌶️🌶️"
    assert "🍽️ 🍕 🍽️ 🍽️ 🍽️\nSet aside: 🧂🧂\n" in group.board.text


async def test_the_gamble_has_no_colour_and_a_forecast_gives_it_a_reason(group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCSTP CCCCSTP SSSSTP TTTTP")
    seen = []
    for _ in range(4):
        onward, stop = group.board.buttons[:2]
        seen.append((group.board.text.splitlines()[-1], onward.style, stop.style))
        await anna.presses(onward)
    assert seen == [
        ("One more? Almost no risk.", "success", None),
        ("One more? Almost no risk.", "success", None),
        ("🔮 If nobody takes a risk, Anna wins.", None, None),
        ("One more? 🔥 4 times in 5 they all burn.", None, None),
    ]


async def test_with_hints_off_there_is_no_figure_and_no_colour(group, anna, boris):
    await anna.says("/settings")
    await anna.plays("Hints Done")
    await group.start_game(anna, boris, dice="MMMMCCCC SSSSTP")
    await anna.taps("🍕")
    assert group.board.text.endswith("A third pizza: 🌭🌭🌭🌭\nOne more, or stop?")
    assert {button.style for button in group.board.buttons} == {None}


async def test_the_worked_example_is_played_by_tapping(group, anna, boris):
    await group.start_game(anna, boris, dice=WORKED_EXAMPLE)
    await anna.plays("✏️ 🧀🧀🧀🧂 🍄 🌭 🧂 🧂 Roll 🌶️ ✏️ 🍄🍄🧂🧂 🍅 Roll 🌭 🌭 🍕 🌶️🧂 🍕 🧂🧂")
    assert group.labels == ["🍕 Bake the fifth pizza!", "✏️ Other move", "💡 Hint"]
    assert await anna.taps("🍕") == "🍕 You take 5 tokens!"
    assert "\n🎉 Anna takes 🍕🍕🍕🍕🍕\n" in group.board.text
    assert group.board.text.startswith("👑\xa0Anna\xa05")
    assert group.mover is boris


async def test_a_usual_result_is_one_line_and_four_pizzas_get_a_cheer(group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCCCC MMMMCCCC SSSSTP TTTTP")
    await anna.taps("✋")
    assert "\n\nAnna takes 🍕🍕\n\n" in group.board.text
    await boris.plays("🍕 🍕 ✋")
    assert "\n\n👏 Boris takes 🍕🍕🍕🍕\n\n" in group.board.text


async def test_undo_takes_back_one_bake(group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCCCC")
    await anna.plays("✏️ 🍄🍄🍄🍄")
    before = group.board.text, group.labels
    await anna.taps("🧀🧀🧀🧀")
    undo = signed(group.board, "Undo")
    assert await anna.presses(undo) == "Undone"
    assert (group.board.text, group.labels) == before
    assert await anna.presses(undo) == "There is nothing to undo"


async def test_a_tick_survives_a_bake_while_such_a_die_is_left(group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS***")
    await anna.plays("✏️ 🧀")
    await anna.presses(group.board.rows[-4][-1])  # the last salt of three
    assert group.board.text.endswith("To keep: 🧀🧂")
    await anna.taps("🧀🧀🧀🧂")
    assert group.board.text.endswith("To keep: 🧂")


async def test_back_drops_the_draft(group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS***")
    before = group.board.text, group.labels
    await anna.plays("✏️ 🧀🧀🧀🧂 🍄 Back")
    assert (group.board.text, group.labels) == before


@pytest.mark.parametrize("data", ["t:{}:1:keep:M**", "t:{}:9:stop", "t:{}:1", "nonsense"])
async def test_a_tap_on_an_old_button_of_the_board_has_the_board_redrawn(group, anna, boris, data):
    await group.start_game(anna, boris, dice="MCCCS***")
    board, labels = group.board, group.labels
    board.rows = ((Button("As it was", data.format(group.game_id)),),)
    assert await anna.taps("As it was") == "That is an old button"
    assert (group.board, group.labels) == (board, labels)


async def test_stop_bakes_all_that_it_can(group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCCC*")
    assert await anna.taps("✋ Bake and take 2 tokens") == "🍕 You take 2 tokens!"


async def test_stop_says_when_it_ends_the_game_and_takes_only_what_is_left(group, anna, boris):
    await group.start_game(anna, boris, tokens=5, dice="MMMMCCCC " * 3)
    for player in (anna, boris):
        await player.taps("✋")
    await anna.taps("✋ Bake: 1 token, end the game")
    assert group.last.text.splitlines()[:5] == [
        "🏁 Anna wins!",
        "Anna bakes 🍕🍕, but only 1 token was left",
        "🥇 Anna — 3",
        "🥈 Boris — 2",
        "🍕 Anna now orders pizza for everyone!",
    ]


async def test_a_tie_ends_in_a_hug(group, anna, boris):
    await group.start_game(anna, boris, tokens=6, dice="MMMMCSTP " * 6)
    for player in (anna, boris) * 3:
        await player.taps("✋")
    assert group.last.text.startswith("🏁 A tie: Anna, Boris!")
    assert "🥇 Anna — 3\n🥇 Boris — 3\n\n🤗 Time for a hug" in group.last.text


async def test_a_bust_says_what_was_rolled_and_why_nothing_fits(group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCSTP MMMMCSTP MMMMCCCT MMMMMMM")
    for player in (anna, boris):
        await player.taps("✋")
    board = group.board
    assert await anna.taps("🍕") == "🔥 Rolled 🍄🍄🍄🍄🍄🍄🍄. Bust!"
    assert board.text.splitlines() == [
        "🔥 Anna goes bust!",
        "🎲 🍄🍄🍄🍄🍄🍄🍄",
        "Those pizzas are baked already.",
        "Burnt: 🍕",
        "Earlier tokens are safe: 1",
    ]
    assert group.mover is boris


async def test_a_useless_last_die_gets_a_sentence_of_its_own(group, anna, boris):
    await group.start_game(anna, boris, dice="MMCCSSTP CCSSTP SSTP TP P")
    board = group.board
    for label in ("🍄", "🧀", "🌭", "🍅"):
        await anna.taps(label)
    assert "🎲 🌶️\nThat is the last die, and it makes no pizza." in board.text


async def test_the_hard_variant_offers_no_pizza_with_two_salts(group, anna, boris):
    await group.start_game(anna, boris, hard=True, dice="MMCCCS**")
    assert [label for label in group.labels if "🍕" in label] == ["🍕 Bake 🧀🧀🧀🧂 → 🎲"]
    assert "old button" in await anna.presses(f"t:{group.game_id}:1:go:MM**+")


async def test_the_picker_says_what_is_ticked_and_why_it_will_not_roll(group, anna, boris):
    await group.start_game(anna, boris, dice="MMCCSSTP")
    await anna.taps("✏️")
    assert (await anna.taps("Roll")).startswith("Tick a die first")
    assert await anna.taps("🍄") == "To keep: 🍄"
    assert await anna.taps("🍅") == "To keep: 🍄🍅"
    assert await anna.taps("✅ 🍄") == "To keep: 🍅"
    for die in ("🍄", "🍄", "🧀", "🧀", "🌭", "🌭", "🌶️"):
        await anna.taps(die)
    assert await anna.taps("Roll") == "Leave at least one die to roll"


async def test_onlookers_double_taps_and_old_buttons_change_nothing(
    stage, group, anna, boris, vera
):
    await group.start_game(anna, boris, dice="MCCCS*** MSTPP")
    move, stop = group.board.buttons[0], signed(group.board, "✋")

    async def refused(person, button):
        before = stage.query("SELECT state FROM games"), group.board.edits
        toast = await person.presses(button)
        assert (stage.query("SELECT state FROM games"), group.board.edits) == before
        return toast

    assert await refused(vera, move) == await refused(boris, stop) == "It's Anna's turn"
    assert (
        await refused(anna, f"t:{group.game_id}:1:go:TT") == "Those dice are no longer on the table"
    )
    await anna.presses(move)
    for late in (move, stop):
        assert (await refused(anna, late)).startswith("New roll: ")
    for old in ("", "t:1", "t:2:2:roll", f"t:{group.game_id}:2:wait"):
        assert (await refused(anna, old)).startswith("That is an old button")


async def test_a_button_from_another_chat_cannot_touch_this_game(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS***")
    elsewhere = anna.within(stage.group("Work"))
    await elsewhere.says("/newgame")
    assert "old button" in await elsewhere.presses(group.board.buttons[0])
    assert group.board.edits == 0


async def test_after_a_restart_the_same_buttons_carry_on_the_same_roll(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS***")
    await anna.plays("✏️ 🍕")
    shown = len(group.said), group.board.edits
    await stage.restart()
    assert (len(group.said), group.board.edits) == shown
    assert await anna.taps("✋") == "🍕 You take 1 token!"


async def test_the_picker_leaves_no_die_alone_in_its_row(group, anna, boris):
    await group.start_game(anna, boris, dice="MMMCCSSP CCSTP")
    await anna.taps("✏️")
    assert [len(row) for row in group.board.rows[:2]] == [4, 4]
    await anna.plays("⬅️ 🍄 ✏️")
    assert [len(row) for row in group.board.rows[:2]] == [3, 2]
