"""A look at an earlier state before it is opened."""

from PySide6.QtWidgets import QWidget

from hexbattle.battle.battle import Battle
from hexbattle.text import term, tr, trn
from hexbattle.ui import theme
from hexbattle.ui.widgets import PlainLabel, row

_WOUNDED_NAMED = 4


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.words = PlainLabel(size=theme.SMALL, wrap=True)
        self.setLayout(row(self.words))

    def show_battle(self, battle: Battle | None) -> None:
        self.show_text(_summary(battle) if battle else "")

    def show_text(self, text: str) -> None:
        self.words.setText(text)


def _summary(battle: Battle) -> str:
    lines = [
        f"{tr('Round {round}', round=battle.round)} · {trn('{n} figure', '{n} figures', len(battle.figures))}"
    ]
    if battle.current:
        lines.append(tr("To act: {name}", name=term(battle.current.name)))
    wounded = [figure for figure in battle.figures if figure.lost > 0]
    lines += [f"{term(f.name)} {battle.hp(f)}/{battle.full_hp(f)}" for f in wounded[:_WOUNDED_NAMED]]
    if len(wounded) > _WOUNDED_NAMED:
        lines[-1] += "…"
    return "\n".join(lines)
