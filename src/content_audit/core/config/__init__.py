"""The shape of content-audit.toml, one file per table."""
