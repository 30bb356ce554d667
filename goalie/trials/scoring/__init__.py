"""Working out what became of a set-up, from what the trainer sees and hears."""
