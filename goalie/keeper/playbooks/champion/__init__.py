"""The champion's playbook."""
