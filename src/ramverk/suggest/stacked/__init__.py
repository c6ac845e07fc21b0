"""The default method: simple voters over the network, the vectors and the spelling, and a ranker on top."""
