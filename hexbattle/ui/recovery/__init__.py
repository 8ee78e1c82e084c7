"""What the GM sees of recovery: the offer after a crash, earlier states, and warnings."""
