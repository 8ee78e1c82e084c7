"""The dialogs of the program itself: preferences, shortcuts and About."""
