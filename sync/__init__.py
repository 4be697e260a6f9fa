"""Time: timestamp checks, pairing of streams, tracking jumps."""
