"""The code around a policy's tables: when each is asked, its features, and its actions."""
