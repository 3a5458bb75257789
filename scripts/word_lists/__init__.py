"""Builds and measures the word lists of Stop!. See docs/developers/word-lists.md."""
