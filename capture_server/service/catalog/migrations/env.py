from alembic import context

from capture_server.service.catalog.base import Base, Utc

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_item=lambda _kind, item, _context: "sa.DateTime()" if isinstance(item, Utc) else False,
)
context.run_migrations()
