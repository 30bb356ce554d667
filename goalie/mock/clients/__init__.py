"""The mock's end of each connection: who may join, and what their commands do."""
