"""Finding an example that shows a break."""
