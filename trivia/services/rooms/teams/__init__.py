"""Teams in a room, and what only a pub quiz's teams have."""
