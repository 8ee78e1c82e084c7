"""What the card shows between attacks: the nearest foes, one click away."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from hexbattle.battle.fight.attacks import usual_strike
from hexbattle.battle.fight.engagement import foes_by_distance, situation
from hexbattle.battle.figure import Figure
from hexbattle.battle.players.knowledge import has_foes
from hexbattle.rules.attack import judge, why_not_act
from hexbattle.rules.odds import chance_to_hit
from hexbattle.rules.situation import Orders
from hexbattle.text import say, tr
from hexbattle.text.wording import percent
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import ElidedLabel, Heading, PlainLabel, column, row, tip

_ROWS = 5


class _Row(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(28)
        self.foe = ""
        self.name = ElidedLabel()
        self.yards = PlainLabel(tone="muted")
        self.chance = PlainLabel(bold=True)
        self.chance.setFixedWidth(48)
        self.chance.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        layout = row(self.name, self.yards, self.chance)
        layout.setContentsMargins(9, 0, 9, 0)
        layout.setStretch(0, 1)
        self.setLayout(layout)


class Targets(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.heading = Heading(tr("Nearest foes, and the chance to hit"))
        self.hint = PlainLabel(tone="muted", wrap=True)
        self.rows = [_Row() for _ in range(_ROWS)]
        for line in self.rows:
            line.clicked.connect(partial(self._aim, line))
        self.setLayout(column(self.hint, 2, self.heading, *self.rows, spacing=3))

    def refresh(self) -> None:
        battle, actor = self._session.battle, self._session.actor
        can_act = actor is not None and not actor.has_acted and not why_not_act(actor)
        foes = foes_by_distance(battle, actor)[:_ROWS] if actor and can_act else []
        if battle.setup:
            hint = tr("Place the figures anywhere, then start the fight.")
        elif actor is None:
            hint = tr("Nobody is left to take a turn.")
        elif reason := why_not_act(actor):
            hint = say(reason)
        elif can_act and not foes and has_foes(battle, actor):
            hint = tr("{name} has no foe in sight.", name=actor.name)
        elif can_act and not foes:
            hint = tr("{name} has no foe left in the fight.", name=actor.name)
        else:
            hint = tr("Drag the figure to move it, and click a foe to attack.") if can_act else ""
        self.hint.setText(hint)
        self.hint.setVisible(bool(hint))
        self.heading.setVisible(bool(foes))
        for index, line in enumerate(self.rows):
            line.setVisible(index < len(foes))
            if actor and index < len(foes):
                self._show_foe(line, actor, foes[index])

    def _show_foe(self, line: _Row, actor: Figure, foe: Figure) -> None:
        battle = self._session.battle
        lie = situation(battle, actor, foe)
        blow = judge(actor, foe, lie, Orders(usual_strike(battle, actor, foe, lie)), battle.rules)
        line.foe = foe.id
        line.name.setText(foe.name)
        line.yards.setText(tr("{yards} yd", yards=lie.yards))
        line.chance.setText("—" if blow.refusal else percent(chance_to_hit(blow)))
        line.chance.set_tone("muted" if blow.refusal else "accent")
        tip(line, say(blow.refusal) if blow.refusal else "", name=foe.name)

    def _aim(self, line: _Row, _checked: bool = False) -> None:
        self._session.aim_at(line.foe)
