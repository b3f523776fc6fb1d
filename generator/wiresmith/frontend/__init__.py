"""From files to the IR."""
