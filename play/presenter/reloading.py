"""What a frontend on standard input does about ``--watch``."""

import sys

from wumpus.core import Host, Session, WumpusError, printable

POLL_SECONDS = 0.2


def was_saved(host: Host) -> bool:
    """Say whether the pack in play is watched, and has been saved."""
    return bool(host.options.get("watch")) and host.pack_saved()


def reloaded(host: Host) -> tuple[Session | None, str]:
    """Return the session that replaces the old, and news of it; or None, and the fault.

    A fault is written to standard error too.
    """
    try:
        return host.reload()
    except WumpusError as error:
        fault = printable(error)
    lines = [f"error: {line}" for line in fault.splitlines()]
    sys.stdout.flush()
    print(*lines, "The last good pack goes on.", sep="\n", file=sys.stderr, flush=True)
    return None, fault


def latest(host: Host, session: Session) -> Session:
    """Return the session to which the next command goes. News of it goes to standard error."""
    if was_saved(host):
        new, news = reloaded(host)
        if new:
            print(printable(news), file=sys.stderr, flush=True)
            return new
    return session
