"""Matches between bots, ours or anyone's, and the protocol that outside bots speak."""
