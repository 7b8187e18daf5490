"""Orders for later steps, so that a quiet turn takes one visit."""
