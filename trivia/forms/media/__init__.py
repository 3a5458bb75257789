"""Forms that take a picture or a clip."""
