"""Names that change, and names that a button cannot hold."""

from dataclasses import replace

from tests.scenes.test_guests import seat_guest
from tests.scenes.test_history import win

SISTERS = [f"Maria Fernanda de los Santos {end}" for end in ("I", "II")]


def cut(place):
    return [label for label in place.labels if "Maria" in label and "…" in label]


async def test_whatever_a_player_sends_brings_their_name_up_to_date(group, anna, boris):
    def renamed(name):
        return group.enter(replace(boris.person, name=name))

    await win(group, boris, anna)
    assert (await renamed("Robert").says("/stats")).startswith("📊 Robert\n")
    await renamed("Bob").within(group.stage.group("Work")).says("/rules")
    assert "🥇 Bob — " in await anna.says("/top")
    await anna.says("/newgame")
    await renamed("Bob").taps("🙋")
    await renamed("Bobby").says("/help")
    assert "Anna (host), Bobby" in group.board.text


async def test_the_cut_labels_of_namesakes_differ_and_remove_the_right_one(group, anna):
    await anna.says("/newgame")
    for _ in range(2):
        await group.person("Maria Fernanda de los Santos").taps("🙋")
    await anna.plays("⚙️ 👥")
    first, second = cut(group)
    await anna.says("/remove")
    assert cut(group) == [first, second]
    assert first != second
    assert (
        await anna.taps(second) == "🚫 Maria Fernanda de los Santos (2) is removed from the game."
    )


async def test_the_cut_labels_of_guests_differ_wherever_they_stand(group, anna):
    await anna.says("/newgame")
    for name in SISTERS:
        await seat_guest(anna, name)
    await group.configure(anna, tokens=5)
    await anna.taps("▶️")
    await group.play_on()
    await anna.taps("📈")
    seen = [cut(group)]
    for command in ("/guests", "/newgame"):
        await anna.says(command)
        seen.append(cut(group))
    assert [len(set(labels)) for labels in seen] == [2, 2, 2], seen
