"""/top and /stats."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from bot.screens.names import name_of, told_apart
from bot.screens.screen import BLANK, Screen, bold, lines
from bot.screens.texts import Texts
from rules.table.results import COMEBACK_GAP, Badge
from storage.players import Player
from storage.standings import Rank, Stats

MEDALS = "🥇🥈🥉"
# A person and their latest guests: as many as one message holds.
MOST_PROFILES = 6


@dataclass(frozen=True, slots=True)
class Ranking:
    this_month: Sequence[Rank]
    all_time: Sequence[Rank]


@dataclass(frozen=True, slots=True)
class Profile:
    player: Player
    among_people: Stats | None
    with_computers: Stats | None
    badges: Sequence[Badge]


def medal(ahead: int) -> str:
    """For whoever has so many ahead of them."""
    return MEDALS[ahead] if ahead < len(MEDALS) else f"{ahead + 1}."


def top(among_people: Ranking, with_computers: Ranking, t: Texts) -> Screen:
    kinds = [(t.text("🏆 Wins"), among_people), (t.text("🤖 With computers"), with_computers)]
    titled = [
        (f"{kind}: {period}", ranks)
        for kind, ranking in kinds
        for period, ranks in _periods(ranking, t)
    ]
    parts = [lines(bold(title), *_ranks(ranks, t)) for title, ranks in titled if ranks]
    empty = t.html("No game has been finished here yet. Start one: /newgame")
    return Screen(Markup("\n\n").join(parts) or empty)


def stats(profiles: Sequence[Profile], t: Texts) -> Screen:
    parts = [_profile(each, t) for each in profiles if each.among_people or each.with_computers]
    empty = t.html("You have not finished a game here yet. Start one: /newgame")
    return Screen(Markup("\n\n").join(parts) or empty)


def badge_line(badge: Badge, t: Texts) -> Markup:
    match badge:
        case Badge.FIVE_PIZZAS:
            return t.html("🖐 <b>Full oven</b> — five pizzas in a turn")
        case Badge.TWO_AT_ONCE:
            return t.html("⚡ <b>Double order</b> — two pizzas from a turn's first roll")
        case Badge.COMEBACK:
            return t.html("🚀 <b>Comeback</b> — a win from {n} behind", n=COMEBACK_GAP)
        case Badge.NO_SALT:
            return t.html("🥗 <b>No salt, please</b> — three pizzas in a turn without 🧂")
        case Badge.DAREDEVIL:
            return t.html("🧯 <b>Fireproof</b> — a win after burning four pizzas")
        case Badge.HAT_TRICK:
            return t.html("🎩 <b>Hat trick</b> — three wins running")


def _periods(ranking: Ranking, t: Texts) -> list[tuple[str, Sequence[Rank]]]:
    if ranking.this_month == ranking.all_time:  # as throughout a chat's first month
        return [(t.text("this month and all time"), ranking.all_time)]
    return [(t.text("this month"), ranking.this_month), (t.text("all time"), ranking.all_time)]


def _ranks(ranks: Sequence[Rank], t: Texts) -> list[Markup]:
    names = told_apart([name_of(rank.player, t) for rank in ranks])
    return [
        t.nhtml(
            "{place} {name} — {n} win of {games}",
            "{place} {name} — {n} wins of {games}",
            rank.wins,
            place=medal(sum(other.wins > rank.wins for other in ranks)) if rank.wins else "▫️",
            name=name,
            games=rank.games,
        )
        for rank, name in zip(ranks, names, strict=True)
    ]


def _profile(profile: Profile, t: Texts) -> Markup:
    parts = [bold(f"📊 {name_of(profile.player, t)}")]
    if profile.among_people:
        parts.append(_figures(profile.among_people, t))
    if profile.with_computers:
        parts += [t.html("<i>With computers</i>"), _figures(profile.with_computers, t)]
    if profile.badges:
        parts += [BLANK, *(badge_line(badge, t) for badge in profile.badges)]
    return lines(*parts)


def _figures(figures: Stats, t: Texts) -> Markup:
    return t.html(
        "Games: {games} · wins: {wins}\nBest turn: {best}\nBusts: {busts}\nWins running: {streak}",
        games=figures.games,
        wins=figures.wins,
        best="🍕" * figures.best_turn or "—",
        busts=figures.busts,
        streak=figures.streak,
    )
