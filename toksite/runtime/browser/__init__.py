"""The Python ends of the two workers. This package runs in the browser."""
