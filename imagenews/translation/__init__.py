"""Stories in Mauritian Kreol and other languages: a model, and the rules around it."""
