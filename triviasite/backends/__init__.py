"""Our versions of Django's replaceable parts, which the settings name."""
