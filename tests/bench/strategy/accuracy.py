"""How far the estimates are from a full solve of three players and 30 tokens."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, product
from random import Random

import numpy as np

from rules.game import default_tokens
from rules.strategy import lookahead, outlook
from rules.strategy.graph import Floats, graph
from rules.strategy.induction import Induction
from rules.strategy.position import ENDINGS
from rules.strategy.repertoire import repertoire
from rules.strategy.standing import NOBODY, TOKEN_WORTH, Standing, takings
from tests.bench.strategy.report import RULE_NAMES, VARIANT_NAMES, heading, judge, show

Method = Callable[[Standing], Floats]

TARGET_POINTS = 3
SAMPLE = 150
# Settled standings are easy, and so many that they would flatter any mean.
SETTLED = 0.99


def run() -> Iterator[bool]:
    for (max_salt, name), equal_turns in product(VARIANT_NAMES.items(), RULE_NAMES):
        heading(f"Error in points, {name}, {RULE_NAMES[equal_turns]}: each standing's worst seat")
        # The full solve tries every move at every score, where the estimates try a few styles.
        full = Induction(3, 30, NOBODY, graph(max_salt).best_turns, float, equal_turns)
        every = _still_open(full.after_turn, _every_standing(max_salt, 3, 30, equal_turns))
        yield _compare("induction, 3 seats", outlook.chances, every)
        yield _compare("beam search, 3 seats", lookahead.after_turn, _sample(every))

        # The beam holds nearly all of a three-player game, so it also gets a harder test: the
        # fewest seats that it is used for.
        seats = 4 if equal_turns else 5
        best_turns = repertoire(max_salt).best_turns
        table = Induction(seats, default_tokens(seats), NOBODY, best_turns, np.float32, equal_turns)
        met = _still_open(table.after_turn, _met_in_play(max_salt, seats, equal_turns))
        errors = _errors(lookahead.after_turn, _sample(met))
        what = f"beam search, {seats} seats, {len(errors)} standings"
        show(what, f"{_spread(errors)} (by induction)")


def _compare(what: str, method: Method, truth: dict[Standing, Floats]) -> bool:
    errors = _errors(method, truth)
    target, met = f"mean at most {TARGET_POINTS}", errors.mean() <= TARGET_POINTS
    return judge(f"{what}, {len(errors)} standings", _spread(errors), target, met)


def _errors(method: Method, truth: dict[Standing, Floats]) -> Floats:
    return 100 * np.array([abs(_chances(method, each) - truth[each]).max() for each in truth])


def _spread(errors: Floats) -> str:
    return (
        f"mean {errors.mean():.2f}, p95 {np.percentile(errors, 95):.2f}, worst {errors.max():.2f}"
    )


def _still_open(method: Method, standings: Sequence[Standing]) -> dict[Standing, Floats]:
    truth = {standing: _chances(method, standing) for standing in standings}
    return {standing: chances for standing, chances in truth.items() if chances.max() < SETTLED}


def _sample(truth: dict[Standing, Floats]) -> dict[Standing, Floats]:
    return dict(Random(1).sample(list(truth.items()), SAMPLE))


def _every_standing(max_salt: int, seats: int, tokens: int, equal_turns: bool) -> list[Standing]:
    """With tokens left. The last round of equal turns is felt through those that lead to it."""
    return [
        Standing(max_salt, scores, tokens - sum(scores), NOBODY, place)
        for scores in product(range(tokens), repeat=seats)
        if sum(scores) < tokens
        for place in (range(seats) if equal_turns else [None])
    ]


def _met_in_play(max_salt: int, seats: int, equal_turns: bool, games: int = 40) -> list[Standing]:
    """From games in which half of the turns are steady, and the rest in any style."""
    book, luck, met = repertoire(max_salt), Random(2), []
    for _ in range(games):
        scores, left = (0,) * seats, default_tokens(seats)
        places = cycle(range(seats) if equal_turns else [None])
        while left:
            met.append(Standing(max_salt, scores, left, NOBODY, next(places)))
            turn = book.steady if luck.random() < 0.5 else luck.choice(book.styles)
            taken = min(left, luck.choices(ENDINGS, turn)[0])
            scores, left = (*scores[1:], scores[0] + taken), left - taken
    return met


def _chances(after_turn: Method, standing: Standing) -> Floats:
    """Every seat's chance as a turn begins, worked out from `after_turn` as a hint's is."""
    after = after_turn(standing)
    payoffs = after[:, 0] + TOKEN_WORTH * takings(standing.tokens_left, standing.equal_turns)
    return graph(standing.max_salt).best_turns(payoffs[None])[0] @ after
