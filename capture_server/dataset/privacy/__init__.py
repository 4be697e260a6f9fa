"""What must not get out, and the one door by which pixels leave."""
