"""Preferences: a control for each declared setting that has a title. A change holds at once."""

from typing import Any

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from hexbattle.text import LANGUAGES, tr
from hexbattle.ui.preferences import DECLARED, Setting
from hexbattle.ui.widgets import STRETCH, Heading, PlainLabel, column, menu_text, row, tip


class PreferencesDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Preferences"))
        self.controls: dict[str, QWidget] = {}
        self._shown = [setting for setting in DECLARED.values() if setting.title]
        self._shown.sort(key=lambda setting: (setting.key != "language", setting.section != "General"))
        form = QFormLayout()
        form.setVerticalSpacing(8)
        form.setHorizontalSpacing(16)
        for section in dict.fromkeys(setting.section for setting in self._shown):
            heading = Heading(tr(section))
            heading.setContentsMargins(0, 10 if form.rowCount() else 0, 0, 0)
            form.addRow(heading)
            for setting in self._shown:
                if setting.section == section:
                    self._add(form, setting)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        note = PlainLabel(tr("Changes hold at once."), tone="muted")
        self.setLayout(column(form, 8, STRETCH, row(note, STRETCH, buttons), margin=16))
        self.setMinimumWidth(max(440, self.sizeHint().width()))

    def _add(self, form: QFormLayout, setting: Setting[Any]) -> None:
        control = self.controls[setting.key] = _control(setting)
        tip(control, tr(setting.tip), name=tr(setting.title))
        if isinstance(control, QCheckBox):
            form.addRow(control)
        else:
            form.addRow(tip(PlainLabel(tr(setting.title)), tr(setting.tip)), control)


def _control(setting: Setting[Any]) -> QWidget:
    if setting.choices is not None:
        return _choice(setting, list(setting.choices.items()))
    if isinstance(setting.default, bool):
        box = QCheckBox(menu_text(tr(setting.title)))
        box.setChecked(setting.get())
        box.toggled.connect(setting.set)
        return box
    if isinstance(setting.default, int | float):
        return _number(setting)
    field = QLineEdit(setting.get())
    field.editingFinished.connect(lambda: setting.set(field.text()))
    return field


def _choice(setting: Setting[Any], choices: list[tuple[object, str]]) -> QComboBox:
    box = QComboBox()
    # A language is always named in itself.
    box.addItems([text if text in LANGUAGES.values() else tr(text) for _, text in choices])
    box.setCurrentIndex([value for value, _ in choices].index(setting.get()))
    box.currentIndexChanged.connect(lambda index: setting.set(choices[index][0]))
    return box


def _number(setting: Setting[Any]) -> QWidget:
    low, high = setting.limits or (0, 1_000_000)
    box: QSpinBox | QDoubleSpinBox
    if isinstance(setting.default, int):
        box = QSpinBox(minimum=int(low), maximum=int(high))
    else:
        box = QDoubleSpinBox(minimum=low, maximum=high, singleStep=0.1)
    box.setSuffix(f" {tr(setting.unit)}" if setting.unit else "")
    box.setValue(setting.get())
    box.valueChanged.connect(setting.set)
    return box
