import hashlib
from itertools import count

SIGNS = "🙋▶🤖🎲🍕✋✏🔁"


async def test_newgame_seats_its_sender_and_others_join_and_leave(group, anna, boris, vera):
    assert "Playing: Anna (host)\nIt takes two to play" in await anna.says("/newgame")
    assert (await anna.taps("▶️")).startswith("It takes two to play")
    assert await boris.taps("▶️") == "Take a seat first: tap 🙋"
    assert await boris.taps("🙋") == "You're in!"
    assert await boris.taps("🙋") == "You are already at the table"
    await vera.taps("🙋")
    await anna.plays("⚙️ Leave")
    assert "Playing: Boris (host), Vera\nBoris starts, by lot\n20 tokens" in group.board.text
    assert len(group.said) == 1


async def test_a_ninth_player_finds_no_seat(group, anna):
    await anna.says("/newgame")
    toasts = [await group.person(f"Friend {n}").taps("🙋") for n in range(8)]
    assert toasts == ["You're in!"] * 7 + ["All 8 seats are taken"]
    assert "50 tokens" in group.board.text


async def test_each_sign_is_on_one_button_of_the_lobby(group, anna):
    await anna.says("/newgame")
    await anna.taps("🤖")
    signed = [sign for label in group.labels for sign in SIGNS if sign in label]
    assert signed == ["🤖", "🙋", "▶"]
    assert group.labels == [
        *("🤖 Computer", "🧒 Guest", "⚖️ Equal turns: no"),
        *("❓ Rules", "⚙️ More…", "🙋 I'm in", "▶️ Start"),
    ]


async def test_the_chat_remembers_its_settings(stage, group, anna, boris):
    await anna.says("/newgame")
    await anna.taps("⚙️")
    assert await boris.taps("Hard") == "Only a player or a chat admin can do that"
    await anna.taps("Hard")
    await anna.taps("−5")
    assert await anna.taps("+1") == "16 tokens"
    assert await anna.taps("Hints") == "💡 Hints: off"
    await boris.taps("🙋")
    await boris.taps("▶️")
    assert not any("💡" in label for label in group.labels)
    assert (
        await group.mover.presses(f"t:{group.game_id}:1:hint")
        == "Hints are turned off in /settings"
    )
    await group.play_on()
    await stage.restart()
    assert "16 tokens · hard: one 🧂" in await boris.says("/newgame")
    assert (stage.records()[0].tokens, stage.records()[0].max_salt) == (16, 1)


async def test_tokens_stay_between_five_and_fifty_and_auto_follows_the_seats(anna):
    await anna.says("/newgame")
    await anna.taps("⚙️")
    assert [(await anna.taps("−5")).split()[0] for _ in range(4)] == ["15", "10", "5", "5"]
    assert [(await anna.taps("+5")).split()[0] for _ in range(10)][-2:] == ["50", "50"]
    assert (await anna.taps("Auto")).startswith("10 tokens a player")


async def test_settings_opens_the_lobbys_menu(group, anna):
    await anna.says("/newgame")
    assert "⚙️ Settings" in await anna.says("/settings")
    assert len(group.said) == 1
    await anna.taps("Back")
    assert "⚙️ More…" in group.labels


async def test_a_running_game_keeps_its_variant_and_tokens(stage, group, anna, boris):
    await group.start_game(anna, boris)
    board = group.board
    assert "from the next game" in await boris.says("/settings")
    assert [await boris.taps(label) for label in ("Hard", "−5", "⚖️", "Hints")] == [
        *("Hard, from the next game", "15 tokens, from the next game"),
        *("⚖️ Equal turns: yes, from the next game", "💡 Hints: off"),
    ]
    assert "15 tokens · hard: one 🧂" in group.board.text
    assert not any("💡" in button.text for button in board.buttons)
    await boris.taps("Done")
    await group.play_on()
    assert (stage.records()[0].tokens, stage.records()[0].max_salt) == (20, 3)


async def test_the_first_game_draws_lots(stage):
    stage.seeds = (hashlib.sha256(b"%d" % number).digest() for number in count())
    await stage.restart()
    starters = set()
    for _ in range(8):
        group = stage.group()
        anna, boris = group.person("Anna"), group.person("Boris")
        await anna.says("/newgame")
        await boris.taps("🙋")
        promised = group.board.text
        await anna.taps("▶️")
        assert f"{group.mover.person.name} starts" in promised
        starters.add(group.mover.person.name)
    assert starters == {"Anna", "Boris"}


async def test_later_games_pass_the_start_on_whoever_opens_them(group, anna, boris, vera):
    starters = []
    for host, *others in [(anna, boris, vera), (anna, boris, vera), (boris, anna, vera)] * 2:
        await group.start_game(host, *others)
        starters.append(group.mover)
        await host.says("/endgame")
        await host.taps("Yes")
    assert starters == [anna, boris, vera] * 2


async def test_the_host_alone_changes_who_starts(group, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await boris.plays("⚙️ 👥")
    assert await boris.taps("First turn: Anna") == "Only the host, Anna, can do that"
    assert await anna.taps("First turn: Anna") == "Boris starts"
    await anna.taps("▶️")
    assert group.mover is boris


async def test_the_hosts_role_passes_on_when_they_leave(anna, boris, vera):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await vera.taps("🙋")
    await anna.plays("⚙️ Leave")
    await boris.taps("👥")
    assert await boris.taps("First turn") == "Vera starts"


async def test_a_double_tap_on_a_seat_removes_only_that_seat(group, anna, boris, vera):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await vera.taps("🙋")
    await anna.plays("⚙️ Line-up")
    remove_boris = group.board.buttons[0]
    assert (await vera.presses(remove_boris)).startswith("Only the host")
    await anna.presses(remove_boris)
    assert await anna.presses(remove_boris) == "The line-up has just changed"
    assert "Playing: Anna (host), Vera" in group.board.text


async def test_a_second_newgame_joins_the_open_lobby(group, anna, boris):
    await anna.says("/newgame")
    assert "Playing: Anna (host), Boris" in await boris.says("/newgame")
    assert len(group.said) == 1


async def test_after_ten_idle_minutes_newgame_replaces_a_lobby(stage, group, anna, boris):
    await anna.says("/newgame")
    old = group.board
    await stage.wait(600)
    assert "Playing: Boris (host)\n" in await boris.says("/newgame")
    assert (old.text, old.rows) == ("The game is called off. For a new one: /newgame", ())


async def test_a_rematch_keeps_the_order_round_the_table_with_its_asker_as_host(
    group, anna, boris, vera
):
    await group.start_game(anna, boris, tokens=5)
    await group.play_on()
    ending = group.board
    assert (await vera.taps("🔁")).startswith("The rematch is for the players")
    await boris.taps("🔁")
    assert "Playing: Anna, Boris (host)\nBoris starts\n5 tokens" in group.board.text
    await boris.plays("⚙️ 👥")
    assert await boris.taps("First turn") == "Anna starts"
    assert await anna.taps("🔁", ending) == "A new game is open, and you're in!"
    assert group.stage.edits_tried(ending) == 0


async def test_recent_players_are_called_once_a_lobby_unless_they_opt_out(stage, group, anna):
    friends = [group.person(f"Friend {number}") for number in range(7)]
    await group.start_game(anna, *friends)

    async def call_them():
        await anna.says("/endgame")
        await anna.taps("Yes")
        await anna.says("/newgame")
        lobby = group.board
        call = next(button for button in lobby.buttons if "📣" in button.text)
        await anna.presses(call)
        assert await anna.presses(call, lobby) == "Everyone has been called already"
        return [message.mentions for message in group.said if message.id > lobby.id]

    people = [friend.person for friend in friends]
    assert await call_them() == [people[:5], people[5:]]
    assert await friends[0].taps("🙋") == "You're in!"
    for friend in friends[1:3]:
        await friend.taps("Don't call me")
    await friends[2].taps("Do call me")
    assert [person for each in await call_them() for person in each] == people[:1] + people[2:]
    await stage.wait(91 * 24 * 3600)
    await anna.says("/newgame")
    assert not any("📣" in label for label in group.labels)


async def test_opting_out_holds_for_somebody_who_has_not_played_yet(group, anna, boris):
    await anna.says("/newgame")
    assert await boris.presses("quiet:1") == "I won't call you here"
    await boris.taps("🙋")
    await boris.plays("⚙️ Leave")
    assert not any("📣" in label for label in group.labels)


async def test_anyone_can_read_the_rules_from_the_lobby_which_keeps_its_place(group, anna, boris):
    await anna.says("/newgame")
    lobby = group.board
    await boris.taps("❓")
    assert "Four matching dice" in group.last.text
    assert group.board is lobby


async def test_a_call_that_found_nobody_is_not_used_up(group, anna, boris):
    await boris.says("/newgame")
    await boris.says("/leave")
    await anna.says("/join")
    call = next(button for button in group.board.buttons if "📣" in button.text)
    await boris.presses("quiet:1")
    assert await boris.presses(call) == "Take a seat first: tap 🙋"
    assert await anna.presses(call) == "There is nobody left to call"
    await boris.presses("quiet:0")
    assert await anna.presses(call) == "Calling!"


async def test_a_lobby_whose_settings_are_being_changed_is_not_idle(stage, anna, boris):
    await anna.says("/newgame")
    await stage.wait(590)
    await anna.taps("⚖️")
    await stage.wait(20)
    assert "Playing: Anna (host), Boris" in await boris.says("/newgame")


async def test_an_onlookers_settings_are_a_menu_of_their_own(group, anna, boris):
    await anna.says("/newgame")
    lobby = group.board
    assert "next game" not in await boris.says("/settings")
    assert await boris.taps("Done") == "Done"
    assert group.said == [lobby]


async def test_a_setting_that_is_already_so_edits_no_menu(stage, group, anna):
    await anna.says("/settings")
    await anna.plays("Hard Hard")
    assert stage.edits_tried(group.board) == 1


async def test_whoever_leaves_a_lobby_is_not_told_how_to_return(anna):
    await anna.says("/newgame")
    assert await anna.says("/leave") == "Anna leaves the table."
