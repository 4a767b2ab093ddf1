"""The trained models that ship with imagenews, each in a folder with its card."""
