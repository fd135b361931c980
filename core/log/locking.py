"""Keep two runs from writing to one log. The lock dies with the process that holds it."""

import errno
import os
import sys

# Windows locks bytes against readers too, so lock one far beyond the end of any log.
_FAR_BYTE = 1 << 40


def lock(descriptor: int) -> bool:
    """Lock an open file. Return False if another run holds it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, _FAR_BYTE, os.SEEK_SET)
            try:
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            finally:
                os.lseek(descriptor, 0, os.SEEK_SET)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error means a file system without locks, which should not stop the game.
        return error.errno not in (errno.EACCES, errno.EAGAIN, errno.EDEADLK)
    return True
