"""One game's state and its step.

The state is plain dataclasses and the rules are plain functions on them. The mock calls them as they are;
`training` lays the same dataclasses out as numpy records and compiles the same functions.
"""
