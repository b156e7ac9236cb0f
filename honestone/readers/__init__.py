"""Files as people save them, read into graphs. Every guess is reported, and every guess has an override."""
