"""What is printed over the terrain: counters, marks and their key."""
