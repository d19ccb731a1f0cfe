"""One module per coding exercise. Each offers ``check(answer)``, which names what is wrong."""
