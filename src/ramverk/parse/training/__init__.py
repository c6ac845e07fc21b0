"""Training of the neural parsers. Nothing here runs when text is parsed."""
