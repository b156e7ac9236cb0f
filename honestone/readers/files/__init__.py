"""From a user's file to plain UTF-8 text, within limits on its size."""
