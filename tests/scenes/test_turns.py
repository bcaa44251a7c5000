from rules import replay

WORKED_EXAMPLE = "MCCCS*** CCP MT MCS ST * TP* P P** *"


async def test_a_game_runs_from_newgame_to_the_winner(stage, group, anna, boris):
    await group.start_game(anna, boris)
    await group.play_on()
    (record,) = stage.records()
    assert replay(record).scores == record.scores
    assert (record.players, record.tokens) == (("Anna", "Boris"), 20)
    assert [message for message in group.said if message.rows] == [group.last]
    assert [message for message in group.said if "🏁" in message.text] == [group.last]
    assert len(group.said) == 1 + len(record.turns) + 1
    assert group.last.edits == 0
    assert stage.query("SELECT * FROM messages") == []


async def test_the_board_shows_the_table(group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS*** CCP")
    await anna.taps("🍕")
    await anna.taps("✏️")
    for die in ("🍄", "🌭", "🧂", "🧂"):
        await anna.taps(die)
    await anna.taps("Roll")
    assert group.board.text.replace("\xa0", " ").splitlines() == [
        "Anna 0 · Boris 0",
        "Tokens left: 20",
        "",
        "🍄▫️▫️▫️ mushroom",
        "🍕🧀 cheese: ready!",
        "🌭▫️▫️▫️ sausage",
        "▫️▫️▫️▫️ tomato",
        "▫️▫️▫️▫️ pepper",
        "Salt set aside: 🧂🧂",
        "",
        "Anna keeps 🍄🌭🧂🧂 and rolls:",
        "🎲 🧀🧀🌶️",
        "Already baked, can't keep: 🧀🧀",
        "Which dice to keep?",
    ]
    assert group.labels == ["Keep 🌶️ → 🎲", "✏️ Pick dice", "💡 Hint"]
    assert group.board.mentions == [anna.person]


async def test_the_worked_example_is_played_by_tapping(group, anna, boris):
    await group.start_game(anna, boris, dice=WORKED_EXAMPLE)
    board, taps = group.board, "🍕 ✏️ 🍄 🌭 🧂 🧂 Roll 🌶️ 🍕 🍅 🌭 🌭 🍕 Roll 🌶️🧂 🍕 Roll 🧂🧂"
    for label in taps.split():
        await anna.taps(label)
    assert await anna.taps("🍕") == "🍕 You take 5 tokens!"
    assert (board.text, board.rows) == ("Anna takes 🍕🍕🍕🍕🍕\n5 tokens in all", ())
    assert group.board.text.startswith("Anna takes 🍕🍕🍕🍕🍕\n")
    assert group.mover is boris


async def test_a_bake_can_be_undone(group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS***")
    before = group.board.text, group.labels
    await anna.taps("🍕")
    assert "Take 1 token, or risk it?\nA bust would burn the pizzas." in group.board.text
    assert [button.text for button in group.board.rows[-1]] == ["✋ Take 1 token"]
    undo = next(button for button in group.board.buttons if "Undo" in button.text)
    assert await anna.presses(undo) == "Undone"
    assert (group.board.text, group.labels) == before
    assert await anna.presses(undo) == "There is nothing to undo"


async def test_stop_bakes_whatever_else_it_can(group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCCC*")
    await anna.taps("🍕")
    assert await anna.taps("✋ Take 2 tokens") == "🍕 You take 2 tokens!"


async def test_stop_says_when_it_ends_the_game_and_takes_only_what_is_left(group, anna, boris):
    await group.start_game(anna, boris, tokens=5, dice="MMMMCCCC " * 3)
    for player in (anna, boris):
        await player.taps("🍕")
        await player.taps("✋")
    await anna.taps("🍕")
    assert "Taking them ends the game." in group.board.text
    await anna.taps("✋ Take 1 token and finish")
    assert group.last.text.splitlines()[:7] == [
        "🏁 Anna wins!",
        "Anna takes the last token.",
        "",
        "🥇 Anna — 3",
        "🥈 Boris — 2",
        "",
        "🍕 Anna now orders pizza for everyone!",
    ]


async def test_a_tie_ends_in_a_hug(group, anna, boris):
    await group.start_game(anna, boris, tokens=6, dice="MMMMCSTP " * 6)
    for player in (anna, boris) * 3:
        await player.taps("🍕")
        await player.taps("✋")
    assert group.last.text.startswith("🏁 A tie: Anna, Boris!")
    assert "🥇 Anna — 3\n🥇 Boris — 3\n\n🤗 Time for a hug" in group.last.text


async def test_a_bust_says_what_was_rolled_and_why_nothing_fits(group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCSTP MMMMCSTP MMMMCCCT MMMM")
    for player in (anna, boris):
        await player.taps("🍕")
        await player.taps("✋")
    board = group.board
    await anna.taps("🍕")
    assert await anna.taps("🧀🧀🧀") == "🔥 Rolled 🍄🍄🍄🍄. Bust!"
    assert board.text.splitlines() == [
        "🔥 Anna goes bust!",
        "Rolled: 🍄🍄🍄🍄",
        "Those pizzas are already baked, so there is nothing to keep.",
        "Burnt: 🍕",
        "Earlier tokens are safe: 1",
    ]
    assert group.mover is boris


async def test_a_useless_last_die_gets_a_sentence_of_its_own(group, anna, boris):
    await group.start_game(anna, boris, dice="MMCCSSTP CCSSTP SSTP TP P")
    board = group.board
    for label in ("🍄", "🧀", "🌭", "🍅"):
        await anna.taps(label)
    assert "The last die: no pizza to bake, and nothing left to roll." in board.text


async def test_the_hard_variant_offers_no_pizza_with_two_salts(group, anna, boris):
    await group.start_game(anna, boris, hard=True, dice="MMCCCS**")
    assert [label for label in group.labels if "🍕" in label] == ["🍕 Bake 🧀🧀🧀🧂"]
    assert await anna.presses("t:1:1:bake:MM**") == "That is an old button. Use the newest message."


async def test_the_picker_says_what_is_ticked_and_why_it_will_not_roll(group, anna, boris):
    await group.start_game(anna, boris, dice="MMCCSSTP")
    await anna.taps("✏️")
    assert (await anna.taps("Roll")).startswith("Nothing is set aside")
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
    keep = next(button for button in group.board.buttons if "🎲" in button.text)
    bake = group.board.buttons[0]

    async def refused(person, button):
        before = stage.query("SELECT state FROM games"), group.board.edits
        toast = await person.presses(button)
        assert (stage.query("SELECT state FROM games"), group.board.edits) == before
        return toast

    assert await refused(vera, keep) == await refused(boris, keep) == "It's Anna's turn"
    await anna.presses(bake)
    assert await refused(anna, bake) == "That pizza is already baked"
    assert await refused(anna, keep) == "Those dice are no longer on the table"
    roll = next(button for button in group.board.buttons if button.text == "Keep 🧂🧂 → 🎲")
    await anna.presses(roll)
    for old in (roll, bake, "", "t:1", "t:2:2:roll", "t:1:2:wait"):
        assert (await refused(anna, old)).startswith("That is an old button")


async def test_a_button_from_another_chat_cannot_touch_this_game(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS***")
    elsewhere = anna.within(stage.group("Work"))
    await elsewhere.says("/newgame")
    assert "old button" in await elsewhere.presses(group.board.buttons[0])
    assert group.board.edits == 0


async def test_after_a_restart_the_same_buttons_carry_on_the_same_roll(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS***")
    await anna.taps("🍕")
    shown = len(group.said), group.board.edits
    await stage.restart()
    assert (len(group.said), group.board.edits) == shown
    assert await anna.taps("✋") == "🍕 You take 1 token!"
