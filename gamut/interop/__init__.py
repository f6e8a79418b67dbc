"""Conversions to and from other game-theory libraries. Each imports its library only when it is called."""
