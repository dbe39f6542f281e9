"""The documents of `overview.py`. Each has a module, so that a command loads only its own."""
