"""Checksums of users' functions, classes and programs, by which a run notices that they have been edited.

Stored runs hold these checksums. Once they are released, any change to what is hashed stops those runs from resuming.
"""
