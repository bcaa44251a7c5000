"""An evening is a chat's games with under twelve hours between them."""

FIVE = "MMMMCCCC SSSSTP TTTTP PPPP "
HOURS = 3600


async def win(group, winner, *others, late=None):
    """A whole game, by five pizzas in its first turn. Returns the evening's score."""
    await winner.says("/newgame")
    for other in others:
        await other.taps("🙋")
    await group.configure(winner, tokens=5)
    await winner.taps("👥")
    while f"{winner.person.name} starts" not in group.board.text:
        await winner.taps("🔄")
    group.stage.script(FIVE)
    await winner.taps("▶️")
    if late:
        await late.says("/join")
    await winner.plays("🍕 🍕 🍕 🍕")
    return score(group.last)


def score(ending):
    return ending.text.partition("evening: ")[2].partition("\n")[0].replace("\xa0", " ")


async def test_the_score_outlasts_newgame_a_restart_and_sitting_out(
    stage, group, anna, boris, vera
):
    assert await win(group, anna, boris, vera) == ""
    await stage.restart()
    await win(group, boris, vera)
    assert await win(group, anna, boris, vera) == "Anna 2 · Boris 1 · Vera 0"


async def test_a_late_joiner_brings_their_wins(group, anna, boris, vera):
    await win(group, vera, anna)
    assert await win(group, anna, boris, late=vera) == "Anna 1 · Boris 0 · Vera 1"


async def test_a_game_that_is_called_off_changes_nothing(group, anna, boris):
    await win(group, anna, boris)
    await group.start_game(anna, boris)
    await anna.says("/endgame")
    await anna.taps("Yes")
    assert await win(group, anna, boris) == "Anna 2 · Boris 0"


async def test_twelve_hours_without_a_game_end_the_evening(stage, group, anna, boris):
    scores = []
    for hours in (11.9, 11.9, 12, 0, 0):
        scores.append(await win(group, anna, boris))
        await stage.wait(hours * HOURS)
    assert scores == ["", "Anna 2 · Boris 0", "Anna 3 · Boris 0", "", "Anna 2 · Boris 0"]


async def test_the_button_of_an_older_ending_brings_back_no_older_score(stage, group, anna, boris):
    async def again(ending):
        await anna.taps("🔁", ending)
        stage.script(FIVE)
        await anna.taps("▶️")
        await group.mover.plays("🍕 🍕 🍕 🍕")
        return score(group.last)

    await win(group, anna, boris)
    first = group.last
    assert await again(first) == "Anna 1 · Boris 1"
    assert await again(first) == "Anna 2 · Boris 1"
    await stage.wait(24 * HOURS)
    assert await again(group.last) == ""
