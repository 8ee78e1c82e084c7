"""The turn order panel."""
