"""API keys, and the checks that run before a request's body is read."""
