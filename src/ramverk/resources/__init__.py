"""What is installed: the data folder, its cache, and the files that ship in the package."""
