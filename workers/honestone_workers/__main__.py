"""The worker that `honestone serve` starts."""

import os

from honestone_workers.cli import work

work(parent_pid=os.getppid())
