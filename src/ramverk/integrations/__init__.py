"""ramverk inside other tools. The Sparv plugin is the package `ramverk_sparv`, since Sparv wants one of its own."""
