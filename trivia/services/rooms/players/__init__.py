"""The players in a room: taking a seat, and acting from it."""
