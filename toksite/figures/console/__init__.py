"""What the console figure is made of: its scene, its commands and its tour."""
