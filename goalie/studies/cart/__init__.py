"""The cart-centering experiment of Claussen, Gutta and Wechsler's paper on QLVQ."""

from goalie.studies.cart.study import reproduce_cart

__all__ = ["reproduce_cart"]
