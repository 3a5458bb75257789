"""Forms for importing questions into the bank or a quiz."""
