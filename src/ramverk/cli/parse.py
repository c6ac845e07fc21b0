"""`ramverk parse`."""
