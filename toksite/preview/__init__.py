"""The web server behind `toksite serve`. Nothing here reaches a built site."""
