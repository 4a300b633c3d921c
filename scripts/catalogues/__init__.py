"""What `scripts/messages` does."""
