"""Organization (OR)."""
