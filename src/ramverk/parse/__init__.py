"""From Swedish text to frames and roles."""
