"""What the bot's owner is shown. It has ids, and never a name or a secret."""

from markupsafe import Markup

from bot.owner.watch import Concern, Vitals
from bot.screens.screen import Screen, lines
from bot.screens.texts import Texts
from storage.status import Status


def status(vitals: Vitals, known: Status, t: Texts) -> Screen:
    hours, minutes = divmod(int(vitals.uptime) // 60, 60)
    busiest = [Markup("<code>{}</code> — {}").format(*row) for row in known.busiest_chats.items()]
    errors = [f"{count} × {what}" for what, count in vitals.errors.items()]
    return Screen(
        lines(
            t.html(
                "🍕 <b>Pizza Marathon {version}</b>\n"
                "Up for {days} d {hours} h {minutes} min\n"
                "Chats: {chats} · live games: {live}\n"
                "This week, finished: {finished} · called off: {called_off}\n"
                "Database: {megabytes} MB",
                version=vitals.version,
                days=hours // 24,
                hours=hours % 24,
                minutes=minutes,
                chats=known.chats,
                live=known.live_games,
                finished=known.finished_this_week,
                called_off=known.called_off_this_week,
                megabytes=f"{known.database_bytes / 1e6:.1f}",
            ),
            "⚠️ " + _solver_trouble(t) if vitals.solver_is_out_of_order else None,
            t.html("Chats that have removed or blocked me: {n}", n=known.unreachable_chats)
            if known.unreachable_chats
            else None,
            lines(t.html("<b>The busiest chats, in games</b>"), *busiest) if busiest else None,
            lines(t.html("<b>Errors in the last day</b>"), *errors) if errors else None,
            None if errors else t.html("No errors in the last day."),
        )
    )


def alert(concern: Concern, t: Texts) -> Screen:
    what = {
        Concern.LOCKED: t.html("Another program holds the database locked, so all games wait."),
        Concern.DISK: t.html("I cannot write to the disk, which may be full. All games wait."),
        Concern.VANISHED: t.html(
            "The database's files were deleted or replaced, so I am stopping."
        ),
        Concern.DAMAGED: t.html("The database is damaged. Please restore a backup."),
        Concern.CONFLICT: t.html("Another program is using my token, and takes my updates."),
        Concern.ERRORS: t.html("Errors keep coming. See /status"),
        Concern.CLOCK: t.html("The clock of the machine that I run on is wrong."),
        Concern.SOLVER: _solver_trouble(t),
    }[concern]
    return Screen(lines("⚠️ " + what, t.html("My log has the details.")), rings=True)


def _solver_trouble(t: Texts) -> Markup:
    return t.html("The solver is out of order, so there are no computer moves, hints or reviews.")
