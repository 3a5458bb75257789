"""Classes and leagues: groups of lasting members, and their results."""
