"""Preparing a policy for one rival: watch that team, teach our attackers its habits, and practise against them."""
