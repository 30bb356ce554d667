"""Episodes that numba compiles from the code of the mock and the keeper."""
