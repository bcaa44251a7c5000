"""Our own ending: the round in which the pool runs out is finished."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rules import Dice, Fault, Game, IllegalMove, Mismatch, Record, replay
from rules.dice import FACES
from rules.record import Change, End, PlayedTurn, Presence, Step
from rules.table.shortcuts import offered
from rules.turn import fullest_stop
from tests.rules.test_game import bank
from tests.rules.test_replay import GAME
from tests.rules.test_turn import move

NO_PIZZA = Dice.parse("MMCCSSTP")


def last_token(players, first=0):
    return replace(Game.new(players, first=first, equal_turns=True), tokens_left=1)


def fault_of(action, *arguments):
    with pytest.raises(IllegalMove) as refusal:
        action(*arguments)
    return refusal.value.fault


def test_by_the_house_rules_a_game_does_not_remember_who_started():
    game = Game.new(3, first=1)
    assert game == Game((0, 0, 0), 30, game.turn, 1)
    assert (game.still_due, game.is_last_round) == ((), False)


def test_the_pool_caps_nobody_and_the_round_is_finished():
    game = bank(last_token(3, first=1), 2)
    assert (game.scores, game.tokens_left, game.winners) == ((0, 2, 0), 0, ())
    assert (game.is_last_round, game.mover, game.still_due) == (True, 2, (0,))
    game = bank(bank(game), 2)
    assert (game.scores, game.tokens_left, game.winners) == ((2, 2, 1), 0, (0, 1))
    assert (game.is_over, game.is_last_round, game.still_due) == (True, False, ())


@pytest.mark.parametrize("first", range(3))
def test_there_is_no_last_round_if_the_last_player_empties_the_pool(first):
    game = last_token(3, first).roll(NO_PIZZA).skip().roll(NO_PIZZA).skip()
    assert bank(game).is_over


def test_the_round_ends_at_the_seat_of_a_starter_who_is_away():
    game = bank(last_token(4, first=1)).leave(1)
    assert bank(bank(bank(game))).is_over


@pytest.mark.parametrize(("first", "order"), [(0, [1, 2, 3]), (1, [2, 3, 0]), (2, [3, 0, 1])])
def test_a_late_player_plays_if_the_last_seat_has_not_been_passed(first, order):
    game = bank(last_token(3, first)).join()
    assert [game.mover, *game.still_due] == order


def test_whoever_joins_or_returns_behind_the_mover_gets_no_turn():
    game = bank(last_token(3, first=1).leave(2)).roll(NO_PIZZA).join().come_back(2)
    assert (game.mover, game.still_due) == (0, ())
    assert game.skip().is_over


def test_whoever_returns_ahead_of_the_mover_plays():
    assert bank(last_token(3).leave(2)).roll(NO_PIZZA).come_back(2).still_due == (2,)


def test_the_game_waits_for_a_lone_player_who_is_due_and_ends_if_they_leave():
    game = bank(last_token(2)).leave(0)
    assert fault_of(game.roll, NO_PIZZA) is Fault.WAITING
    assert game.leave(1).winners == (0,)


def test_a_game_that_is_over_stays_over():
    game = bank(last_token(2)).leave(1)
    faults = {fault_of(game.join), fault_of(game.come_back, 1), fault_of(game.skip)}
    assert faults == {Fault.GAME_OVER}


class RandomGame:
    """Anybody comes, goes or is skipped at any time, and a record is kept as a table would."""

    def __init__(self, seed):
        self.luck = luck = Random(seed)
        players = luck.randint(2, 4)
        self.start = self.game = Game.new(
            players, tokens=luck.randint(5, 9), first=luck.randrange(players), equal_turns=True
        )
        self.turns, self.steps, self.changes = [], [], []

    def act(self):
        game, luck = self.game, self.luck
        can_play = len(game.present) >= 2
        if can_play and not game.turn.rolled:
            roll = Dice.of(luck.choices(FACES, k=game.turn.hand))
            self.go_to(game.roll(roll), Step(roll) if game.turn.roll(roll).is_bust else None)
        elif not can_play or luck.random() < 0.3:
            self.come_or_go(luck.randrange(min(len(game.scores) + 1, 6)))
        elif luck.random() < 0.1:
            self.skip_to(game.skip())
        else:
            move = luck.choice([*offered(game.turn), *filter(None, [fullest_stop(game.turn)])])
            self.go_to(game.play(move), Step(game.turn.rolled, move.bake, move.keep), End.STOP)

    def come_or_go(self, seat):
        game = self.game
        if seat == len(game.scores):
            what, after = Presence.JOINED, game.join()
        elif seat in game.away:
            what, after = Presence.RETURNED, game.come_back(seat)
        else:
            what, after = Presence.LEFT, game.leave(seat)
        self.changes.append(Change(game.rolls, seat, what))
        if after.turns > game.turns:
            self.skip_to(after)
        else:
            self.game, self.ended_by = after, "leaving"

    def skip_to(self, after):
        stop = fullest_stop(self.game.turn)
        step = Step(self.game.turn.rolled, stop.bake if stop else ())
        self.go_to(after, step, End.STOP if stop else End.SKIP, skipped=True)

    def go_to(self, after, step, end=End.BUST, skipped=False):
        mover = self.game.mover
        self.steps += [step] if step else []
        if after.turns > self.game.turns:
            tokens = sum(len(each.bake) for each in self.steps) if end is End.STOP else 0
            self.turns.append(PlayedTurn(mover, end, tokens, tuple(self.steps), skipped))
            self.steps, self.ended_by = [], "a skip" if skipped else "a move"
        self.game = after

    def finished(self):
        while not self.game.is_over:
            self.act()
        return self

    def record(self):
        scores, pool = self.game.scores, self.start.tokens_left
        record = Record(0, 3, pool, tuple("ABCDEF"[: len(scores)]), scores, tuple(self.turns))
        return replace(record, changes=tuple(self.changes), equal_turns=True)


@pytest.fixture(scope="module")
def games():
    return [RandomGame(seed).finished() for seed in range(300)]


def test_in_random_play_the_round_that_empties_the_pool_is_the_last(games):
    for played in games:
        starter, pool = played.start.starter, played.start.tokens_left
        assert played.game.tokens_left == 0
        assert sum(played.game.scores) == sum(turn.tokens for turn in played.turns) >= pool
        earlier = None
        for turn in played.turns:
            place = (turn.player < starter, turn.player)
            assert pool > 0 or place > earlier
            pool, earlier = pool - turn.tokens, place


def test_in_random_play_all_who_were_there_throughout_have_as_many_turns(games):
    compared = 0
    for played in games:
        stayed = set(played.start.present) - {change.player for change in played.changes}
        turns = Counter(turn.player for turn in played.turns)
        assert len({turns[seat] for seat in stayed}) <= 1
        compared += len(stayed) > 1
    assert compared > 20


def test_random_play_replays_from_its_record_however_it_ended(games):
    for played in games:
        written = json.loads(json.dumps(played.record().to_json()))
        assert (written["format"], written["equal_turns"]) == (2, True)
        assert replay(Record.from_json(written)) == played.game
    assert {played.ended_by for played in games} >= {"a move", "a skip", "leaving"}


def test_a_record_that_stops_in_the_last_round_needs_the_rest_to_have_left():
    step = Step(Dice.parse("MMMMCCCC"), move("MMMM CCCC").bake)
    turns = tuple(PlayedTurn(n % 2, End.STOP, 2, (step,), skipped=n == 2) for n in range(3))
    record = Record(0, 3, 5, ("Anna", "Boris"), (4, 2), turns, equal_turns=True)
    with pytest.raises(Mismatch, match="the end: player 1 is still due a turn"):
        replay(record)
    left = (Change(3, 0, Presence.LEFT), Change(3, 1, Presence.LEFT))
    assert replay(replace(record, changes=left)).winners == (0,)


def test_format_1_knows_nothing_of_equal_turns():
    written = Record.from_json(GAME | {"equal_turns": True}).to_json()
    assert written["format"] == 1
    assert "equal_turns" not in written
