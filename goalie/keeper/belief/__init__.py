"""What the goalie takes to be true, and how it gets that from what it senses."""
