"""The page of attributes, body and traits."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from hexbattle.battle.tactics.listing import TACTICS
from hexbattle.rules import derived
from hexbattle.rules.defense import dodge_score
from hexbattle.rules.revision import with_attribute
from hexbattle.rules.skills import Attribute
from hexbattle.text import notation, number, say, tr
from hexbattle.text.sheets import ATTRIBUTES, BODIES, FOOTPRINTS
from hexbattle.ui import theme
from hexbattle.ui.editor import codecs
from hexbattle.ui.editor.form import SHEET, Lens
from hexbattle.ui.editor.panel import Panel, titled
from hexbattle.ui.editor.traits import traits_box
from hexbattle.ui.widgets import Heading, PlainLabel, column, flow, row, tip

_BASIC: tuple[Attribute, ...] = ("st", "dx", "iq", "ht")
_WIDE = 76
_SPEED = codecs.optional(codecs.AMOUNT)
_TACTIC = Lens(lambda sheet: None if sheet.tactic == "skilled" else sheet.tactic, SHEET["tactic"].put)


def _attribute(name: Attribute) -> Lens:
    return Lens(SHEET[name].get, lambda character, score: with_attribute(character, name, score))


class AttributesPage(Panel):
    def build(self) -> QLayout:
        body = self.choice(tr("Body"), SHEET["body"], {body: tr(name) for body, name in BODIES.items()})
        size = self.field(
            tr("Size"),
            SHEET["size"],
            codecs.BONUS,
            help=tr("The Size Modifier: in fourth edition, the bigger a figure is, the easier it is to hit."),
        )
        footprints = {footprint: tr(name) for footprint, name in FOOTPRINTS.items()}
        footprint = tip(
            self.choice(tr("On the map"), SHEET["footprint"], footprints),
            tr("A big figure is struck at its edge, and goes only where all of it fits."),
        )
        # No tactic on a sheet means the skilled one.
        tactics = {None if name == "skilled" else name: say(kind.title) for name, kind in TACTICS.items()}
        tactic = tip(
            self.choice(tr("Tactic"), _TACTIC, tactics),
            "\n".join(f"{say(kind.title)}: {say(kind.meaning)}" for kind in TACTICS.values()),
        )
        left = column(
            Heading(tr("Attributes")),
            flow(*map(self._score, _BASIC)),
            8,
            Heading(tr("In place of the usual")),
            flow(*self._overrides()),
            8,
            flow(titled(body), titled(size), titled(footprint), titled(tactic)),
        )
        if self.form.book.sheet_offsets:
            left.addLayout(column(8, Heading(tr("Offsets")), flow(*self._offsets())))
        left.addStretch(1)
        reminders = self.lines(tr("Reminders"), SHEET["reminders"], codecs.REMINDERS)
        reminders.setMinimumHeight(80)
        right = column(
            Heading(tr("Traits")),
            traits_box(self.form),
            8,
            Heading(tr("Reminders")),
            PlainLabel(
                tr("Other traits, one a line. The attack card shows them."),
                tone="muted",
                size=theme.SMALL,
                wrap=True,
            ),
            reminders,
        )
        page = row(left, right, spacing=24, margin=14)
        right.setStretchFactor(reminders, 1)
        page.setStretch(0, 5)
        page.setStretch(1, 4)
        return page

    def _score(self, name: Attribute) -> QWidget:
        field = self.field(
            tr(ATTRIBUTES[name]),
            _attribute(name),
            codecs.SCORE,
            _WIDE,
            tr("Skills based on it rise and fall with it."),
        )
        field.setFont(theme.font(theme.TITLE, bold=True))
        return titled(field)

    def _overrides(self) -> list[QWidget]:
        form, override = self.form, codecs.OVERRIDE
        overrides: tuple[tuple[str, Lens, codecs.Codec, Callable[[], object]], ...] = (
            (tr("HP"), SHEET["hp"], override, lambda: derived.full_hp(form.character, form.rules)),
            (tr("FP"), SHEET["fp"], override, lambda: derived.full_fp(form.character, form.rules)),
            (tr("Speed"), SHEET["speed"], _SPEED, lambda: number(derived.speed(form.character))),
            (tr("Move"), SHEET["move"], override, lambda: derived.basic_move(form.character)),
            (tr("Dodge"), SHEET["dodge"], override, self._bare_dodge),
            (tr("Will"), _attribute("will"), override, lambda: form.character.iq),
            (tr("Per"), _attribute("per"), override, lambda: form.character.iq),
            (
                tr("Thrust"),
                SHEET["thrust"],
                codecs.DICE,
                lambda: notation(derived.thrust(form.character, form.rules)),
            ),
            (
                tr("Swing"),
                SHEET["swing"],
                codecs.DICE,
                lambda: notation(derived.swing(form.character, form.rules)),
            ),
        )
        help = tr("Leave it empty to have it follow from the attributes.")
        return [
            titled(self.field(name, lens, codec, _WIDE, help, usual))
            for name, lens, codec, usual in overrides
        ]

    def _bare_dodge(self) -> int:
        """Without the bonuses that are added to a typed Dodge too."""
        fighter, rules = self.form.fighter, self.form.rules
        bonuses = dodge_score(fighter.but(character=fighter.character.but(dodge=0)), rules)
        return dodge_score(fighter, rules) - bonuses

    def _offsets(self) -> list[QWidget]:
        names = {
            "move": tr("Move"),
            "dodge": tr("Dodge"),
            "parry": tr("Parry"),
            "block": tr("Block"),
            "lift": tr("Lifting ST"),
        }
        help = tr("Added in fourth edition only. An import sets it so that the figure matches its sheet.")
        return [
            titled(
                self.field(tr("Offset: {name}", name=name), SHEET["offsets"][key], codecs.BONUS, _WIDE, help),
                name,
            )
            for key, name in names.items()
        ]
