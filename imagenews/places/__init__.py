"""Places and local times, offline."""
