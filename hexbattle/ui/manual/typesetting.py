"""Markdown set as a page to read. Qt's own layout has no air, and shows pictures at their full size."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)

from hexbattle.ui import theme
from hexbattle.ui.manual.pages import markdown

PAPER, INK, LINK, SHADE, RULE = "#faf8f3", "#23252a", "#17579e", "#eeeadf", "#d5cfc0"
MARGIN = 24
_HEADING_SIZES = {1: 28, 2: 21, 3: 17}
_LINE_PERCENT = 122
_BAR = "\ue000"  # Stands in for the `\|` of a table, whose backslash Qt would show in code.


def typeset(document: QTextDocument, page: Path) -> None:
    document.setDefaultFont(theme.font(theme.LARGE))
    features = QTextDocument.MarkdownFeature
    text = markdown(page).replace("\\|", _BAR)
    document.setMarkdown(text, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
    document.setDocumentMargin(MARGIN)
    document.setIndentWidth(26)
    edit = QTextCursor(document)
    edit.beginEditBlock()  # The page is then laid out once, and not after each change.
    while not (bar := document.find(_BAR)).isNull():
        bar.insertText("|")
    for block in blocks(document):
        _space(block)
    for cursor, style in _runs(document):
        _letter(cursor, style)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _rule(frame)
    edit.endEditBlock()


def fit_pictures(document: QTextDocument, page: Path, width: int, pixel_ratio: float) -> None:
    """Shrink the pictures that are wider than the text. Qt would do it without smoothing."""
    for cursor, style in _runs(document):
        if style.isImageFormat():
            picture = style.toImageFormat()
            image = QImage(str(page.parent / picture.name()))
            if image.isNull():
                continue
            shown = min(image.width(), width)
            image = image.scaledToWidth(
                round(shown * pixel_ratio), Qt.TransformationMode.SmoothTransformation
            )
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(picture.name()), image)
            picture.setWidth(shown)
            picture.setHeight(image.height() / pixel_ratio)
            cursor.setCharFormat(picture)


def blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def _runs(document: QTextDocument) -> list[tuple[QTextCursor, QTextCharFormat]]:
    """Each stretch of text that has one style, as a selection."""
    runs = []
    for block in blocks(document):
        for run in block.textFormats():
            cursor = QTextCursor(block)
            cursor.setPosition(block.position() + run.start)
            cursor.setPosition(block.position() + run.start + run.length, QTextCursor.MoveMode.KeepAnchor)
            runs.append((cursor, QTextCharFormat(run.format)))
    return runs


def _space(block: QTextBlock) -> None:
    cursor, style = QTextCursor(block), block.blockFormat()
    if style.headingLevel():
        above, below = (22 if block.blockNumber() else 0), 8
    elif style.hasProperty(QTextFormat.Property.BlockCodeFence):
        above, below = 0, 0
        style.setBackground(QColor(SHADE))
        style.setNonBreakableLines(False)
    elif cursor.currentTable():
        above, below = 0, 0
    else:
        above, below = (4, 4) if block.textList() else (10, 10)
        if not any(run.format.isImageFormat() for run in block.textFormats()):
            style.setLineHeight(_LINE_PERCENT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    style.setTopMargin(above)
    style.setBottomMargin(below)
    cursor.setBlockFormat(style)


def _letter(cursor: QTextCursor, style: QTextCharFormat) -> None:
    if level := cursor.blockFormat().headingLevel():
        style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
        style.setProperty(QTextFormat.Property.FontPixelSize, _HEADING_SIZES.get(level, theme.LARGE))
        style.setFontWeight(QFont.Weight.DemiBold)
    elif style.fontFixedPitch() or cursor.blockFormat().hasProperty(QTextFormat.Property.BlockCodeFence):
        style.clearProperty(QTextFormat.Property.FontPointSize)
        style.setProperty(QTextFormat.Property.FontPixelSize, theme.BODY)
        style.setBackground(QColor(SHADE))
    if style.isAnchor():
        style.setForeground(QColor(LINK))
        style.setFontUnderline(True)
    cursor.setCharFormat(style)


def _rule(table: QTextTable) -> None:
    style = table.format()
    style.setBorder(1)
    style.setBorderBrush(QColor(RULE))
    style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    style.setBorderCollapse(True)
    style.setCellSpacing(0)
    style.setCellPadding(6)
    style.setTopMargin(6)
    style.setBottomMargin(10)
    table.setFormat(style)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        heading = cell.format()
        heading.setBackground(QColor(SHADE))
        cell.setFormat(heading)
