"""Code that, run in a kernel, makes its autosaves fail."""

import os

import pytest

FULL_DISK = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (100, r.RLIM_INFINITY))"
READ_ONLY = """
import os
from cluedose.store.files import home
for folder in filter(os.path.isdir, (home() / "games", home() / "notepads")):
    folder.chmod(0o555)
if os.geteuid() == 0:  # root may write anywhere
    os.seteuid(65534)
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="limits are set the POSIX way")
