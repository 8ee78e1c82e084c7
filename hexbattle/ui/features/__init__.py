"""One module a feature. The window calls each one's `install(window)`."""
