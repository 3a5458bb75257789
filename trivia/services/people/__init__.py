"""Finding, exporting and erasing one person, wherever the site has their name."""
