"""What the trainer adds to the `train` figure. A lesson's figure never imports any of it."""
