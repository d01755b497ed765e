"""What the games and the source show: owners, findings and strengths."""
