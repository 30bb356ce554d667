"""The functions that `import goalie` gives: one for each command, with the checks of its options."""
