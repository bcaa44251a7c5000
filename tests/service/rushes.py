"""Many groups at once, behind a Telegram that keeps failing or after a long silence."""

from random import Random

from rules import replay
from tests.service.crowd import Party
from tests.service.faults import AFTER, BEFORE, failing_calls
from tests.stage import Stage, signed

UPDATES_A_GROUP = 10
EIGHT = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gil", "Hal")


async def play_with_one_call_in_ten_failing(folder, *, groups, seed):
    """Nobody taps a picture twice, so each board has to catch up by itself."""
    random = Random(seed)
    stage = Stage(folder)
    stage.telegram.hook = failing_calls(
        lambda _: random.choice([BEFORE, AFTER]) if random.random() < 0.1 else None
    )
    async with stage:
        parties = [Party(stage.telegram, Random(random.random())) for _ in range(groups)]
        for party in parties:
            party.begin()
        while not all(party.finished.is_set() for party in parties):
            assert stage.clock.tick() < 3600, "a game has stalled"
            await stage.wait(1)
        await stage.wait(120)
        assert stage.query("SELECT * FROM messages WHERE shown < wanted") == []
        finished, calls = stage.records(), stage.telegram.calls
        assert all(replay(record).scores == record.scores for record in finished)
        for party in parties:
            party.check(finished)
        taps = [tap for party in parties for tap in party.taps]
        return {
            "games": len(finished),
            "calls": len(calls),
            "failed": sum(call.status in {0, 502} for call in calls),
            "taps": len(taps),
            "unanswered": sum(tap.answer is None for tap in taps),
        }


async def work_off_a_backlog(folder, *, updates):
    """Each group's outcome needs every one of its updates, once and in order."""
    async with Stage(folder) as stage:
        groups = [stage.group() for _ in range(updates // UPDATES_A_GROUP)]
        people = [stage.telegram.person(name) for name in EIGHT]
        host, first, *_ = people
        for group in groups:
            group.chat.say(host, "/newgame")
        await stage.settle()
        await stage.stop()

        def all_tap(person, sign):
            for group in groups:
                button = signed(group.board, sign)
                taps.append(group.chat.tap(person, group.board, button.data))

        taps = []
        for person in people[1:]:
            all_tap(person, "🙋")
        for group in groups:
            group.chat.say(first, "/leave")
        all_tap(first, "🙋")
        all_tap(host, "▶️")
        assert stage.telegram.pending_updates == updates

        await stage.start()
        assert all(tap.answer for tap in taps)
        seating = [person.name for person in (host, *people[2:], first)]
        for group in groups:
            assert group.board.mentions == [host]
            assert [word for word in group.board.text.split() if word in seating][:8] == seating
        return {"updates": updates, "groups": len(groups), "taps answered": len(taps)}
