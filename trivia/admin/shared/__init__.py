"""What the admin pages of several subjects use."""
