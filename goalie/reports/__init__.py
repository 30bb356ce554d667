"""Pages and pictures, made from stored results."""
