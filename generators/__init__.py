"""The game generators: one module a game or small family. A module here is found without being listed."""
