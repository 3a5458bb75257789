"""Storing uploaded pictures and clips."""
