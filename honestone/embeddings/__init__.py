"""The methods that give each node a vector."""
