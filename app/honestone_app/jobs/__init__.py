"""Jobs: what may be asked for, and how a request becomes a result."""
