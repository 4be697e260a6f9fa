"""The `capture` command and the pipeline that it runs."""
