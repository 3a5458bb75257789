"""Forms for a group, its members and its league."""
