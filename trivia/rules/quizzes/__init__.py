"""The limits of players' own quizzes."""

MAX_QUESTIONS = 500
MAX_QUIZZES = 200
# Rooms and assignments, counted together for each owner.
MAX_SITTINGS = 5000
# The seats of one room or assignment, including those that the host has removed.
MAX_SEATS = 6000
MAX_PICTURE_MEGABYTES = 200
MAX_TITLE = 120
MIN_SECONDS = 5
MAX_SECONDS = 240
