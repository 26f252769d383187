"""The command line: `options` parses it, and each command's module has a `run`."""
