"""The HTTP service: routes, the job lifecycle, and storage."""
