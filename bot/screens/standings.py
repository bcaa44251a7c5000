"""/top and /stats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from bot.screens.screen import BLANK, Screen, bold, folded, lines
from bot.screens.texts import Texts
from rules.table.results import COMEBACK_GAP, Badge
from storage.orders import Totals
from storage.players import Player
from storage.standings import Rank, Stats

Labels = Mapping[int, str]  # by player
MEDALS = "🥇🥈🥉"
_PROFILES_A_MESSAGE = 5  # each lists every badge, and a message holds 4,096 characters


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
    """The medal or the place of a player who has this many players ahead of them."""
    return MEDALS[ahead] if ahead < len(MEDALS) else f"{ahead + 1}."


def top(among_people: Ranking, with_computers: Ranking, labels: Labels, t: Texts) -> Screen:
    kinds = [(t.text("🏆 Wins"), among_people), (t.text("🤖 With computers"), with_computers)]
    titled = [
        (f"{kind}: {period}", ranks)
        for kind, ranking in kinds
        for period, ranks in _periods(ranking, t)
    ]
    parts = [lines(bold(title), *_ranks(ranks, labels, t)) for title, ranks in titled if ranks]
    empty = t.html("No game has been finished here yet. Start one: /newgame")
    return Screen(Markup("\n\n").join(parts) or empty)


def stats(
    profiles: Sequence[Profile], orders: Totals | None, labels: Labels, t: Texts
) -> list[Screen]:
    played = (each for each in profiles if each.among_people or each.with_computers)
    parts = [_profile(each, labels[each.player.id], t) for each in played]
    parts += [_orders(orders, t)] if orders else []
    starts = range(0, len(parts), _PROFILES_A_MESSAGE)
    bodies = [Markup("\n\n").join(parts[start : start + _PROFILES_A_MESSAGE]) for start in starts]
    empty = t.html("You have not finished a game here yet. Start one: /newgame")
    return [Screen(body) for body in bodies or [empty]]


def badge_line(badge: Badge, t: Texts) -> Markup:
    match badge:
        case Badge.FIVE_PIZZAS:
            return t.html("🖐 <b>Full oven</b> — five pizzas in a turn")
        case Badge.TWO_AT_ONCE:
            return t.html("⚡ <b>Double order</b> — two pizzas from a turn's first roll")
        case Badge.COMEBACK:
            return t.html("🚀 <b>Comeback</b> — a win from {n} tokens behind", n=COMEBACK_GAP)
        case Badge.NO_SALT:
            return t.html("🥗 <b>No salt, please</b> — three pizzas in a turn without 🧂")
        case Badge.DAREDEVIL:
            return t.html("🧯 <b>Fireproof</b> — a win after four pizzas burnt at once")
        case Badge.HAT_TRICK:
            return t.html("🎩 <b>Hat trick</b> — three wins in a row")


def _periods(ranking: Ranking, t: Texts) -> list[tuple[str, Sequence[Rank]]]:
    if ranking.this_month == ranking.all_time:  # as throughout a chat's first month
        return [(t.text("this month and all time"), ranking.all_time)]
    return [(t.text("this month"), ranking.this_month), (t.text("all time"), ranking.all_time)]


def _ranks(ranks: Sequence[Rank], labels: Labels, t: Texts) -> list[Markup]:
    return [
        t.nhtml(
            "{place} {name} — {n} win of {games}",
            "{place} {name} — {n} wins of {games}",
            rank.wins,
            place=medal(sum(other.wins > rank.wins for other in ranks)) if rank.wins else "▫️",
            name=labels[rank.player.id],
            games=rank.games,
        )
        for rank in ranks
    ]


def _profile(profile: Profile, label: str, t: Texts) -> Markup:
    parts = [bold(f"📊 {label}")]
    if profile.among_people:
        parts.append(_figures(profile.among_people, t))
    if profile.with_computers:
        parts += [t.html("<i>With computers</i>"), _figures(profile.with_computers, t)]
    if profile.badges:
        parts += [BLANK, *(badge_line(badge, t) for badge in profile.badges)]
    if to_earn := [badge_line(badge, t) for badge in Badge if badge not in profile.badges]:
        parts.append(folded(lines(t.html("<i>Badges still to earn</i>"), *to_earn)))
    return lines(*parts)


def _orders(totals: Totals, t: Texts) -> Markup:
    return t.html(
        "🧾 <b>Orders of the day</b>\n"
        "Played: {orders} · stars: {stars} ⭐\nMost days running: {run}",
        orders=totals.orders,
        stars=totals.stars,
        run=totals.longest_run,
    )


def _figures(figures: Stats, t: Texts) -> Markup:
    return t.html(
        "Games: {games} · wins: {wins}\nBest turn: {best}\nBusts: {busts}\nWins in a row: {streak}",
        games=figures.games,
        wins=figures.wins,
        best="🍕" * figures.best_turn or "—",
        busts=figures.busts,
        streak=figures.streak,
    )
