"""Results spelled out: of the dice so far, or of what was last applied."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from hexbattle.ui import theme
from hexbattle.ui.widgets import PlainLabel, column


class Story(QFrame):
    def __init__(self) -> None:
        super().__init__()
        theme.mark(self, "card")
        self._column = column(spacing=2, margin=8)
        self._labels: list[tuple[PlainLabel, PlainLabel]] = []
        self.setLayout(self._column)

    def text(self) -> str:
        return "\n".join(label.text() for pair in self._labels for label in pair if not label.isHidden())

    def show_paragraphs(self, paragraphs: Sequence[tuple[str, str]]) -> None:
        """Each is a heading and a text; either may be empty."""
        while len(self._labels) < len(paragraphs):
            self._labels.append((PlainLabel(bold=True, wrap=True, tone="accent"), PlainLabel(wrap=True)))
            for label in self._labels[-1]:
                self._column.addWidget(label)
        for index, labels in enumerate(self._labels):
            for label, text in zip(
                labels, paragraphs[index] if index < len(paragraphs) else ("", ""), strict=True
            ):
                label.setText(text)
                label.setVisible(bool(text))
        self.setVisible(any(any(paragraph) for paragraph in paragraphs))
