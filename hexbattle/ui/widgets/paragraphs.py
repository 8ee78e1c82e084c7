"""Styled paragraphs of plain text, for views in which a user's words must never be read as HTML."""

from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor

Style = tuple[QTextBlockFormat, QTextCharFormat]


def text_style(font: QFont, color: str, *, above: int = 0, left: int = 0) -> Style:
    block, letters = QTextBlockFormat(), QTextCharFormat()
    block.setTopMargin(above)
    block.setLeftMargin(left)
    letters.setFont(font)
    letters.setForeground(QColor(color))
    return block, letters


def write_paragraph(cursor: QTextCursor, text: str, style: Style) -> None:
    if not cursor.atStart():
        cursor.insertBlock()
    cursor.setBlockFormat(style[0])
    cursor.insertText(text, style[1])
