import random
from dataclasses import fields
from functools import partial

import pytest

from rules import HARD, seeded_roll
from rules.table import actions
from rules.table.apply import apply
from rules.table.events import Logged
from rules.table.refusal import Refusal
from rules.table.seats import Actor
from rules.table.state import Options, Page, Table
from storage.saved import events as saved_events
from storage.saved import recent
from storage.saved import table as saved_table
from storage.saved.errors import Unreadable
from tests.rules.table.test_random_play import any_action

RARER = [
    *(actions.Show(Page.SEATS), actions.ChooseStarter(0, 0), actions.Gather(), actions.AskName()),
    *(actions.Nudge(), actions.Leave(), actions.Show(Page.LANGUAGES, 1)),
]


def test_every_field_of_a_table_and_every_event_comes_back_as_it_was_saved():
    varied = set()
    for number in range(12):
        odd = number % 2 == 1
        rng, table = random.Random(number), Table(Options(HARD, 5, odd, odd, 60))
        for step in range(400):
            actor, action = any_action(table, rng)
            if table.seats and rng.random() < 0.3:
                actor, action = Actor(0), rng.choice(RARER)
            if step == 50 and number == 0:
                actor, action = Actor(admin=True), actions.CallOff()
            outcome = apply(table, actor, action, partial(seeded_roll, bytes([number])))
            if isinstance(outcome, Refusal):
                continue
            table = outcome.table
            assert saved_table.load(saved_table.dump(table)) == table
            for event in filter(lambda each: isinstance(each, Logged), outcome.events):
                assert saved_events.load(saved_events.dump(event)) == event
            varied |= {f.name for f in fields(table) if getattr(table, f.name) != f.default}
            if table.is_closed:
                break
    assert varied == {field.name for field in fields(Table)}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{}",
        b"\xff\x00",
        '{"max_salt":3,"tokens":5,"hints":true,"seats":[{"status":"asleep"}],"host":0}',
        (
            '{"max_salt":3,"tokens":5,"hints":true,"seats":[],"host":0,"game":{"scores":[0,0],'
            '"tokens_left":5,"due":0,"away":[],"rolls":1,"turns":0,"baked":"","aside":"","rolled":""}}'
        ),
    ],
)
def test_a_damaged_table_is_called_unreadable(text):
    with pytest.raises(Unreadable):
        saved_table.load(text)


def test_only_the_latest_tables_are_kept_and_an_older_one_is_parsed():
    tables = [Table(seating=number) for number in range(3000)]
    first, *_, last = (recent.dump(table).encode() for table in tables)
    assert recent.load(last) is tables[-1]
    assert recent.load(first) == tables[0]
    assert recent.load(first) is not tables[0]
