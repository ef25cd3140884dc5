"""The wheel's only Python code is `__main__`, which starts the `snakediff` program."""
