"""Models. Each module loads only its own framework, so import the one that you need."""
