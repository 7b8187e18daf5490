"""Battles, as the GM sees and rules on them."""
