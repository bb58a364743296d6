"""The one error that users are meant to see."""

import errno

NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class InputError(ValueError):
    """Something that the user can mend. The message says where, what, and the remedy."""
