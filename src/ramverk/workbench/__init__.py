"""The web application behind `ramverk serve`."""
