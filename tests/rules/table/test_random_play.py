"""Invariants over seeded play in which everybody does anything at any time."""

import json
import random
from functools import partial

import pytest

from rules import HARD, STANDARD, Record, replay, seeded_roll
from rules.table import actions, results
from rules.table.apply import apply
from rules.table.refusal import Refusal
from rules.table.seats import Actor, Status
from rules.table.state import Options, Table


def any_action(table, rng):
    seats = range(len(table.seats))
    people = [seat for seat in seats if table.seats[seat].is_person]
    somebody = Actor(rng.choice([*people, None]))
    if table.game is None:
        choices = [actions.Join(), actions.Join(), actions.AddComputer(), actions.AddGuest()]
        choices += [actions.Leave(), actions.Start(rng.choice(seats or [0]))]
        return somebody, rng.choice(choices)
    if table.mover is None:
        return somebody, actions.Join()
    if rng.random() < 0.25:
        if rng.random() < 0.02 and len(table.seats) < 7:
            return somebody, actions.Remove(rng.choice(seats), table.seating)
        waits = [actions.Wait(), actions.Skip(), actions.TimeUp()] * 3
        return somebody, rng.choice([actions.Join(), actions.Leave(), actions.Nudge(), *waits])
    turn = table.drafted
    choices = [actions.Play(rng.choice(list(table.game.turn.moves())))]
    choices += [actions.Bake(pizza) for pizza in turn.recipes()]
    choices += [actions.Toggle(face, rng.randrange(2)) for face in turn.rolled]
    choices += [actions.Roll(), actions.Stop(), actions.Hint()]
    choices += map(actions.Unbake, table.draft.bakes)
    return Actor(table.holder(table.mover)), rng.choice(choices)


def check(table):
    game, turn = table.game, table.drafted
    assert turn.hand >= 0
    assert len(turn.baked) + len(turn.aside) + len(turn.rolled) + turn.hand == 8
    if game.equal_turns:
        assert game.tokens_left == max(0, table.tokens - sum(game.scores))
    else:
        assert sum(game.scores) + game.tokens_left == table.tokens
    assert len(game.scores) == len(table.seats)
    if not table.is_closed:
        assert game.away == {i for i, seat in enumerate(table.seats) if not seat.is_present}
    if table.mover is not None:
        assert game.turn.rolled
        assert not game.turn.is_bust
        assert table.seats[table.holder(table.mover)].status is Status.PRESENT
    assert table.host is None or table.seats[table.host].is_person


def check_turns_are_equal(record):
    stayed = set(range(len(record.players))) - {change.player for change in record.changes}
    assert len({sum(turn.player == seat for turn in record.turns) for seat in stayed}) <= 1


@pytest.mark.parametrize("max_salt", [STANDARD, HARD])
@pytest.mark.parametrize("equal_turns", [False, True])
def test_every_game_ends_with_its_tokens_conserved_and_replays_from_its_record(
    max_salt, equal_turns
):
    changes = skips = 0
    for number in range(60):
        rng, seed = random.Random(number), bytes([number])
        table, log = (
            Table(Options(max_salt, tokens=rng.randint(5, 12), equal_turns=equal_turns)),
            [],
        )
        for _ in range(20_000):
            outcome = apply(table, *any_action(table, rng), partial(seeded_roll, seed))
            if isinstance(outcome, Refusal):
                continue
            table = outcome.table
            log += outcome.events
            if table.game:
                check(table)
            if table.is_closed:
                break
        nobody_is_left = all(s.status is Status.REMOVED for s in table.seats if s.is_person)
        if nobody_is_left and not table.game.is_over:
            assert table.called_off
            continue
        assert (table.game.is_over, table.called_off) == (True, False)
        names = [f"Player {seat}" for seat in range(len(table.seats))]
        record = results.record(table, log, chat_id=-1, names=names, seed=seed)
        assert Record.from_json(json.loads(json.dumps(record.to_json()))) == record
        again = replay(record)
        assert (again.scores, again.rolls) == (table.game.scores, table.game.rolls)
        if equal_turns:
            check_turns_are_equal(record)
        changes += len(record.changes)
        skips += sum(turn.skipped for turn in record.turns)
    assert changes > 100
    assert skips > 50
