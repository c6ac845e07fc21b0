"""`ramverk suggest`."""
