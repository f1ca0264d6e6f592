"""Reads what authors write, checks it, and turns it into HTML."""
