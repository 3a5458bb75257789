"""Backups: one archive of the database and the uploads, as described in docs/running/backups.md."""
