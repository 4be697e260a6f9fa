"""Space: lenses, the scan's surface, registration, and how far a pose can be trusted."""

import ingest  # noqa: F401  (loads zlib, which must come before pycolmap)
