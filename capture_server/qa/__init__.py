"""What people are told: the capture protocol, the verdict and the report."""
