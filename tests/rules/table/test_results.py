from rules import Dice, Game
from rules.table.actions import Play
from rules.table.apply import apply
from rules.table.results import Badge, Result, by_seat
from rules.table.seats import Actor, Seat
from rules.table.state import Options, Table
from tests.rules.test_turn import WORKED_EXAMPLE, move

# A turn is its rolls, each with a bake and a keep. A last roll with neither is a bust.
ONE = [("MMM*CSTP", "MMM*", "")]
TWO = [("MMM*CCCC", "MMM* CCCC", "")]
FIVE = [step[:3] for step in WORKED_EXAMPLE]
THREE_UNSALTED = [("MMMMCSTP", "MMMM", ""), ("CCCCSTP", "CCCC", ""), ("SSSSTP", "SSSS", "")]
FOUR_BURNT = [*THREE_UNSALTED, ("TTTTP", "TTTT", ""), ("MCST", "", "")]


def results_of(*turns, short_by=0):
    tokens = -short_by + sum(len(bake.split()) for t in turns if any(t[-1][1:]) for _, bake, _ in t)
    rolls = [Dice.parse(roll) for turn in turns for roll, _, _ in turn]
    game = Game.new(2, tokens=tokens).roll(rolls[0])
    table, log = Table(Options(tokens=tokens), (Seat(), Seat()), game=game), []
    for turn in turns:
        for step in filter(lambda each: any(each[1:]), turn):
            action = Play(move(*step[1:], stop=step is turn[-1]))
            table, events = apply(table, Actor(table.mover), action, lambda n, _: rolls[n])
            log += events
    return by_seat(table, log)


def test_a_plain_game_earns_no_badge():
    assert results_of(*[ONE] * 5) == [
        Result(3, won=True, best_turn=1, busts=0, badges=frozenset()),
        Result(2, won=False, best_turn=1, busts=0, badges=frozenset()),
    ]


def test_rare_turns_earn_their_badges():
    first, second = results_of(FIVE, TWO, ONE, THREE_UNSALTED)
    assert (first.badges, first.best_turn) == ({Badge.FIVE_PIZZAS}, 5)
    assert second.badges == {Badge.TWO_AT_ONCE, Badge.NO_SALT}


def test_a_best_turn_counts_its_pizzas_though_fewer_tokens_were_left():
    second = results_of(TWO, FIVE, short_by=2)[1]
    assert (second.tokens, second.best_turn, second.badges) == (3, 5, {Badge.FIVE_PIZZAS})


def test_burning_four_pizzas_is_a_feat_only_for_the_winner():
    first, second = results_of(FOUR_BURNT, FOUR_BURNT, FIVE)
    assert (Badge.DAREDEVIL in first.badges, first.busts) == (True, 1)
    assert second.badges == set()


def test_a_comeback_takes_a_gap_of_six():
    from_six = results_of(FIVE, FOUR_BURNT, ONE, FIVE, FOUR_BURNT, FIVE)
    from_five = results_of(FIVE, FOUR_BURNT, FOUR_BURNT, FIVE, FOUR_BURNT, FIVE)
    assert Badge.COMEBACK in from_six[1].badges
    assert Badge.COMEBACK not in from_five[1].badges
