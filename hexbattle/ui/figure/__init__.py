"""The selected figure: its panel, and all that the GM does to it other than attacking."""
