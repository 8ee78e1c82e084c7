"""Who sees what: lines of sight, the fog, and what each side knows of the others."""
