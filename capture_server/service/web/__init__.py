"""The pages. They read the catalog and results, and change things only through the API."""

from capture_server.service.web import frames, nightly, sessions, site, upload

BLUEPRINTS = [site.pages, sessions.pages, frames.pages, upload.pages, nightly.pages]
