"""Workers: claim a job, run it in a child process, and publish the result."""
