"""What Kuwinda needs of the operating system: reading, writing, threads and progress."""
