"""From a rough pose to an exact one: patches, depth and odometry as terms for the solver."""
