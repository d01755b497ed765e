"""What every folder relies on: the course's files, who wrote a file, and how to read a game."""
