"""Builds and measures the word lists of Stop!. See docs/developers/testing.md."""
