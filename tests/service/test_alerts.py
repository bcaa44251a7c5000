"""An alert reaches the owner whatever is in its way, or the log says why not."""

from bot.owner.watch import Concern
from tests.service.faults import BEFORE, failing_calls


def worry(stage):
    stage.app._alert(Concern.CLOCK)


async def test_an_alert_outlasts_an_outage_and_its_hour_starts_when_it_arrives(stage, anna):
    owner = anna.in_private
    await owner.says("/id")
    await stage.restart(owner_id=anna.person.id)
    stage.telegram.hook = failing_calls(
        lambda call: BEFORE if call.method == "sendMessage" else None
    )
    for _ in range(2):
        worry(stage)
        await stage.wait(3700, jump=True)
    stage.telegram.hook = None
    for seconds, alerts in [(30, 1), (3500, 1), (100, 2)]:
        await stage.wait(seconds)
        assert "clock" in owner.place.last.text
        worry(stage)
        await stage.settle()
        assert sum("clock" in each.text for each in owner.place.said) == alerts


async def test_the_log_says_when_the_owner_cannot_be_written_to(stage, caplog):
    await stage.restart(owner_id=42)
    worry(stage)
    await stage.settle()
    assert "may not write to OWNER_ID" in caplog.text
