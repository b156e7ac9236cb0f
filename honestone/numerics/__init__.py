"""Linear algebra and learners that several methods share."""
