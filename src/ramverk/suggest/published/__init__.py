"""The methods of Johansson (2021), "NLP for resource building"."""
