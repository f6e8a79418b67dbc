"""The random stream, flags, parameters, registries and `Game`: what every other layer builds on."""
