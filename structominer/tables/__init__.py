"""Tables in HTML, CSV and workbooks, as event streams and as records."""
