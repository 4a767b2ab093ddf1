"""A photo's metadata and pixels. Originals are only ever read."""
