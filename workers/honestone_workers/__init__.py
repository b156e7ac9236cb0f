"""Workers: take a job id, run the job in a child process, and publish the result."""
