"""The pages. They read the catalog and results, and change things only through the API."""

from capture_server.service.web import frames, nightly, sessions, site, static_files, upload

BLUEPRINTS = [site.pages, static_files.pages, sessions.pages, frames.pages, upload.pages, nightly.pages]
