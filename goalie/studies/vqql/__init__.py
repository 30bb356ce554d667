"""The experiments of Fernández and Borrajo's paper on VQQL, and the questions that it leaves open."""

from goalie.studies.vqql.study import reproduce_vqql

__all__ = ["reproduce_vqql"]
