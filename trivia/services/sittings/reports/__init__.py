"""The results of a room or an assignment, for its owner and for each participant."""
