"""The LSTM that rewrites a caption or a note as a headline."""
