"""Base classes and mixins that the pages of several subjects use."""
