"""A forecast and the end of a fight, in words."""

from fractions import Fraction

from hexbattle.forecast.tally import Tally
from hexbattle.text.catalog import tr, trn
from hexbattle.text.isolation import isolated
from hexbattle.text.labels import side_name
from hexbattle.text.wording import number, percent


def verdict(winner: str | None, round: int) -> str:
    if winner is None:
        return tr("Round {round}: no side has won.", round=round)
    return tr("Round {round}. The winner: {side}.", round=round, side=side_name(winner))


def share(tally: Tally, count: int) -> str:
    return percent(Fraction(count, max(1, tally.fights)))


def share_with_margin(tally: Tally, count: int) -> str:
    return f"{share(tally, count)} ± {margin(tally, count)}"


def margin(tally: Tally, count: int) -> str:
    """In points of a hundred, with a decimal only where it tells something."""
    points = 100 * tally.margin(count)
    return number(max(points, 0.1), 1 if points < 10 else 0)


def no_fight() -> str:
    return tr("There is no fight to forecast: it takes two sides, each with a figure that can fight.")


def standoff() -> str:
    return tr("Nobody gets hurt: the sides cannot reach each other, or cannot do each other harm.")


def caution() -> str:
    return tr("The forecast knows only tactics, not players: clever ones do better, and rash ones worse.")


def summary(tally: Tally) -> str:
    lines = [trn("{n} fight played", "{n} fights played", tally.fights)]
    for side, count in tally.wins.items():
        lines.append(tr("Wins, {side}: {share}", side=side_name(side), share=share_with_margin(tally, count)))
    lines.append(tr("Draws: {share}", share=share(tally, tally.draws)))
    lines += [tr("Rounds, on average: {rounds}", rounds=number(tally.mean_rounds, 1)), ""]
    for figure, down, dead, hp in tally.prospects():
        fate = {"down": share(tally, down), "dead": share(tally, dead), "hp": number(hp, 1)}
        lines.append(
            f"{isolated(figure.name)}: " + tr("down {down}, dead {dead}, HP {hp} on average", **fate)
        )
    return "\n".join((*lines, "", standoff() if tally.is_standoff else caution()))
