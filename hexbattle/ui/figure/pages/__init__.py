"""The forms that take the figure panel's place for a moment. Each is imported when first opened."""
