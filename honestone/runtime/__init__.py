"""What a computation uses of the machine: threads, memory, scratch files and progress reports."""
