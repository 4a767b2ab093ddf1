"""The newsroom's web desk. Its pages are rendered here, and do everything through its API."""
