"""Figures: the same Python draws them at build time and in the reader's browser."""
