"""`hexbattle awards`: the points that each character has gained from finished modules."""

import argparse

from hexbattle.campaign.ledger import gains
from hexbattle.cli.output import answer
from hexbattle.storage.campaigns import load_campaign
from hexbattle.text import tr, trn
from hexbattle.text.awards import awards_markdown


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--markdown", action="store_true", help=tr("print the players' table of awards"))


def run(args: argparse.Namespace) -> None:
    campaign = load_campaign(args.file).campaign
    gained = gains(campaign)
    answer(args, gained, lambda: awards_markdown(campaign).rstrip() if args.markdown else _listed(gained))


def _listed(gained: dict[str, int]) -> str:
    width = max((len(name) for name in gained), default=0)
    lines = [f"{name:{width}}  {trn('{n} point', '{n} points', n)}" for name, n in gained.items()]
    return "\n".join(lines) or tr("Nobody has been scored in this campaign.")
