from dataclasses import replace

import pytest

from bot.dispatch import effects, upgrades
from bot.dispatch.request import Request
from bot.handlers import routes
from storage import games
from storage.upgrades import upgrade
from tests.bot.rooms import ANNA, GROUP, SUPERGROUP, open_lobby, room_of

NEWCOMER = replace(ANNA, chat_id=SUPERGROUP)
NEW_GAME = routes.COMMANDS["newgame"]


def waits(db, route, caller=NEWCOMER):
    """The bot is closed to the caller's chat."""
    room = room_of(db, caller, allowed={12345})
    return upgrades.must_wait_for_upgrade(room, Request("", caller, route))


def searches(room, route=NEW_GAME):
    return list(upgrades.searches(room, Request("", room.caller, route)))


def test_in_an_unknown_supergroup_only_a_welcome_or_a_refusal_waits(db):
    asked = (routes.ADDED, NEW_GAME, routes.NEW_RIGHTS, routes.COMMANDS["id"])
    assert [waits(db, route) for route in asked] == [True, True, False, False]


def test_a_plain_group_is_welcomed_at_once(db):
    assert not waits(db, routes.ADDED, ANNA)


def test_a_supergroup_that_adds_the_bot_again_is_welcomed_at_once(db):
    games.silence(db, open_lobby(db, NEWCOMER).chat)
    assert not waits(db, routes.ADDED)


def test_a_supergroup_whose_upgrade_is_known_waits_for_no_other(db):
    open_lobby(db)
    upgrade(db, GROUP, SUPERGROUP)
    assert not waits(db, NEW_GAME)


def test_only_the_plain_groups_in_which_the_caller_has_played_are_searched(db):
    for chat_id in (GROUP, SUPERGROUP - 1, ANNA.user_id, "card-1"):
        open_lobby(db, replace(ANNA, chat_id=chat_id))
    assert searches(room_of(db, NEWCOMER)) == [effects.LookForUpgrade(SUPERGROUP, [GROUP])]


@pytest.mark.parametrize(
    ("caller", "route"),
    [
        (NEWCOMER, routes.NEW_RIGHTS),
        (replace(NEWCOMER, user_id=None), NEW_GAME),
        (replace(ANNA, chat_id=GROUP - 1), NEW_GAME),
    ],
    ids=["an event", "an anonymous admin", "another plain group"],
)
def test_only_a_person_who_uses_the_bot_in_a_supergroup_starts_a_search(db, caller, route):
    open_lobby(db)
    assert searches(room_of(db, caller), route) == []


def test_a_seated_players_tap_costs_no_query_for_a_search(db):
    room, queries = open_lobby(db, NEWCOMER), []
    db.set_trace_callback(queries.append)
    assert (searches(room), queries) == ([], [])
