"""Forms for opening and running a live room."""
