"""The jobs that a newsroom does with the pipeline and the archive."""
