"""From the stations to one oriented cloud, and from that to a mesh, a chunk at a time."""
