"""XPath and CSS selectors: their syntax, and their translation into what libxml2 runs."""
