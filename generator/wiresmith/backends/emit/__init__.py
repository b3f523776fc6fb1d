"""What the back ends share to write text."""
