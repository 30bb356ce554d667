"""The server's formulas.

Points and vectors are complex numbers (x + yj), in metres and cycles. Angles are degrees from +x toward +y.
The functions here stay within the Python that numba compiles, because `training` runs them compiled.
"""
