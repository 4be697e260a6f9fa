"""`python -m capture_server.service.catalog.migrations "Add reviews"` writes the revision that the models now need."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic import command

from capture_server.service.catalog import Catalog, alembic_config
from capture_server.service.config import Config

with TemporaryDirectory() as folder:
    catalog = Catalog(Config(data=Path(folder), database_url=None))
    catalog.migrate()
    with catalog.write() as db:
        command.revision(alembic_config(db), sys.argv[1], autogenerate=True)
