"""Errors whose message is one line for the user: the cause, then the remedy."""


class ImagenewsError(Exception):
    """Something could not be done."""


class PhotoError(ImagenewsError):
    """One photo cannot be used. The others can."""


class ConflictError(ImagenewsError):
    """Someone else changed the story first."""


class NotFoundError(ImagenewsError):
    """The archive has no such story."""


class UsageError(ImagenewsError):
    """An option, a setting or a file of the newsroom's is wrong."""
