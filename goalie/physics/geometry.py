"""Plane geometry on complex numbers."""

import cmath
import math

TINY = 1e-100  # a shorter length counts as none, because dividing by it could overflow


def polar(length: float, degrees: float) -> complex:
    return cmath.rect(length, math.radians(degrees)) if length != 0.0 else 0.0j


def bearing(vector: complex) -> float:
    return math.degrees(math.atan2(vector.imag, vector.real)) if vector != 0.0 else 0.0


def rotate(vector: complex, degrees: float) -> complex:
    return vector * polar(1.0, degrees)


def wrap(degrees: float) -> float:
    """The same direction, within ±180°."""
    return degrees if -180.0 <= degrees <= 180.0 else (degrees + 180.0) % 360.0 - 180.0


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def clamp_to_box(point: complex, half_length: float, half_width: float) -> complex:
    return complex(clamp(point.real, -half_length, half_length), clamp(point.imag, -half_width, half_width))


def unit(vector: complex) -> complex:
    """The vector's direction. The null vector points along +x."""
    length = abs(vector)
    return vector * (1.0 / length) if length > TINY else 1.0 + 0.0j


def shorten(vector: complex, longest: float) -> complex:
    length = abs(vector)
    return vector * (longest / length) if length > longest else vector


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def reflect(vector: complex, normal: complex) -> complex:
    """`vector` with its part along the unit vector `normal` reversed."""
    return vector - 2.0 * dot(vector, normal) * normal


def quantize(value: float, step: float) -> float:
    """The nearest multiple of `step`. A step of 0 leaves the value as it is."""
    return round(value / step) * step if step > 0.0 else value
