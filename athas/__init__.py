"""The site: settings, URLs, the `athas` command and accounts."""
