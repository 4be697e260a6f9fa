"""The nightly report: what needs action, what got worse, and how each device is doing."""
