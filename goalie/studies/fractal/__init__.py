"""The fractal codec of Claussen, Gutta and Wechsler. docs/fractal.md describes it."""
