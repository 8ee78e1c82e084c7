"""Writes a rule set as a file to send, or as a page to print. Each returns None if the GM cancels."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QWidget

from hexbattle.files import write_safely
from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage.rule_files import SUFFIX, write_rules
from hexbattle.text import tr
from hexbattle.text.house_page import house_page
from hexbattle.text.rule_sets import set_title
from hexbattle.ui.widgets import choosers


def export_file(parent: QWidget, rules: RuleSet) -> Path | None:
    path = choosers.choose_save(parent, tr("Save the rules"), set_title(rules), (tr("Rule sets"), [SUFFIX]))
    if path:
        write_rules(path, rules)
    return path


def export_page(parent: QWidget, rules: RuleSet) -> Path | None:
    kinds = ("PDF", [".pdf"]), (tr("Web page"), [".html"])
    path = choosers.choose_save(parent, tr("A page for the players"), set_title(rules), *kinds)
    if path:
        is_pdf = path.suffix.lower() == ".pdf"
        write_safely(path, _pdf(rules) if is_pdf else house_page(rules).encode(errors="replace"))
    return path


def _pdf(rules: RuleSet) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(set_title(rules))
    writer.setResolution(96)  # that of the page's style
    is_american = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if is_american else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(18, 18, 18, 18), QPageLayout.Unit.Millimeter)
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    document.setHtml(house_page(rules))
    document.setPageSize(QSizeF(writer.width(), writer.height()))
    document.print_(writer)
    return bytes(buffer.data().data())
