"""Receive an upload, and parse it in a child process."""
