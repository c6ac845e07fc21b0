"""`ramverk data`."""
