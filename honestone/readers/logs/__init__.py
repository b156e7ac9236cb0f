"""A web log as a graph of its sessions and their values."""
