"""The linguist's nouns: frames and their units, SALDO's senses, and word forms."""
