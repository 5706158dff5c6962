"""What Python itself must be told when many people share one process."""

import sys


def prepare_process() -> None:
    # How long a thread that has a click to answer waits for one that is busy with a proof.
    sys.setswitchinterval(0.001)
