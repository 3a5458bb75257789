"""The pages of a group, for its owners and for its members."""
