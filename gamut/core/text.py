"""Text that comes from users' files."""


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
