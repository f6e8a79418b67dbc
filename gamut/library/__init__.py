"""The functions behind the public names: generating, reading and writing games."""
