"""What is left at the end: records verify, standings add up, and the erased are gone."""

from rules import replay
from tests.simulation.world import Broken

_SUMS = (
    "SELECT chat_key, player_id, with_computers, {}, sum({}), max(best_turn), sum(busts)"
    " FROM {} GROUP BY 1, 2, 3 ORDER BY 1, 2, 3"
)


def check(world):
    _check_records(world)
    _check_standings(world.saved)
    _check_erasures(world)


def _check_records(world):
    saved, due = world.saved, set()
    records = {record.seed: record for record in world.records()}
    for game_id, seed in saved.rows("SELECT id, seed FROM games WHERE status = 'finished'"):
        game, record = saved.games[game_id], records[seed]
        played, is_inline = replay(record), isinstance(game.chat, str)
        if not list(played.scores) == list(record.scores) == game.play["scores"]:
            raise Broken(f"books: the record of game {game_id} has other scores")
        if record.chat_id != (0 if is_inline else game.chat):
            raise Broken(f"books: the record of game {game_id} names chat {record.chat_id}")
        world.counts["inline games finished" if is_inline else "games finished"] += 1
        seats = saved.rows("SELECT seat, player_id FROM seats WHERE game_id = ?", game_id)
        for seat, player in () if is_inline else seats:
            if game.names[seat] is not None:
                due.add((game_id, player, played.scores[seat], seat in played.winners))
    if odd := due ^ set(saved.rows("SELECT game_id, player_id, tokens, won FROM results")):
        raise Broken(f"books: the results and the records differ in {odd}")


def _check_standings(saved):
    tallies = saved.rows(_SUMS.format("sum(games)", "wins", "tallies"))
    if tallies != saved.rows(_SUMS.format("count(*)", "won", "results")):
        raise Broken("books: the standings are not the sum of the results")
    if orphans := saved.rows("PRAGMA foreign_key_check"):
        raise Broken(f"books: rows have lost their owners: {orphans}")


def _check_erasures(world):
    lines = list(world.saved.db.iterdump())
    for person_id, names in world.erased.items():
        for trace in (str(person_id), *names):
            if left := next((line for line in lines if trace in line), None):
                raise Broken(f"books: {trace} was erased, but there is {left}")
