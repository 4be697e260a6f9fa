"""The service: its pages and API, the work behind them, its catalog and its store."""
