"""Forms for the admin's pages about the site itself."""
