"""The map as it is drawn: the scene, its layers and tokens, and the views onto it."""
