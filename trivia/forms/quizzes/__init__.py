"""Forms for writing, filing and sharing a quiz."""
