"""Files of what happened: recordings, results and game logs. docs/formats.md describes them."""
