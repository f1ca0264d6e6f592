"""The site generator."""
