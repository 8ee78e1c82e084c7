"""Where figures can go, alone or as a group, and the edits that take them there."""
