"""Making a policy from a recipe, in episodes that are compiled from the code of the mock and the keeper."""
