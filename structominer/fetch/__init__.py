"""Downloads pages, and decodes HTTP bodies."""

from structominer.fetch.client import Download, FetchError, download, fetch_url
from structominer.fetch.urls import is_url, without_credentials

__all__ = ["Download", "FetchError", "download", "fetch_url", "is_url", "without_credentials"]
