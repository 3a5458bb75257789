"""How a sheet's rows give their choices, and which of those are right."""
