"""The pages about the site as a whole, which only a superuser can open."""
