"""The Jinja templates and the runtimes that are copied beside their output."""
