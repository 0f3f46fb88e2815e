"""The files that only the hosted page has. `tools/build_site.py` puts them together."""
