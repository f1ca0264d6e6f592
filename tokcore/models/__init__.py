"""Models: the third stage, which splits each chunk into entries of a vocabulary."""
