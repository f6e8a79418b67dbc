"""The Turing Tournament: can a detector tell models of learning from people?"""
