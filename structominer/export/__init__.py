"""Values in other forms: JSON Schema, Arrow, rows in files, dataclasses and pydantic models."""
