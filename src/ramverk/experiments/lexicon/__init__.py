"""The experiments of Johansson (2021), "NLP for resource building", doi:10.1075/nlp.14.07joh."""
