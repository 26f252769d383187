"""The window. It holds no language logic."""
