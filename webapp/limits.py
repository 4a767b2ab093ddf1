"""The desk's limits. Those on pixels, photos in a story and words of notes are the pipeline's."""

MB = 1_000_000
PHOTO_BYTES = 100 * MB
QUEUE = 100  # stories from the desk that wait to be drafted
UPLOADS = {"/api/photos": PHOTO_BYTES + MB, "/api/stories": 500 * MB}
OTHER_BYTES = MB
TOO_LARGE = f"A photo may have up to {PHOTO_BYTES // MB} MB, and a request up to {UPLOADS['/api/stories'] // MB} MB."
