"""Battle results: entered by the GM, or settled by the odds model."""
