"""The colors that mean the same wherever they are on the map."""

from PySide6.QtGui import QColor

DARK = QColor("#14161b")  # outlines, and letters on a pale plate
CREAM = "#f7f1e1"
GOLD = "#ffd45e"  # whose turn it is
TARGET = "#ff5747"
HARM = "#b8322a"  # and what cannot be done
SHADOW = QColor(10, 14, 20, 110)  # under a line, so that it shows on any ground
