"""Keeps a scraper alive: why a field gave its value, and whether its site has changed."""
