"""A seeded synthetic room with exact truth, for tests, benchmarks and the demo. The product never imports it."""
