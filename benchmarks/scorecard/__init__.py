"""How well `capture process` places photos and frames, over many rooms: `python -m benchmarks.scorecard --help`."""
