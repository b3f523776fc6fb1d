"""What each codec and each call does, decided once for every language."""
