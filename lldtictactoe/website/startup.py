"""The script that each of the site's kernels runs as it starts."""

import importlib
import threading

from lldtictactoe.display.waiting import running_shell
from lldtictactoe.website.locks import OneThreadLock
from lldtictactoe.website.marked_cells import replace_marked_cell

running_shell().input_transformers_cleanup.append(replace_marked_cell)
# A folder's time never changes there, so Python would not notice a new module in it.
running_shell().events.register("pre_execute", importlib.invalidate_caches)
# The widget libraries are slow to load. Do it now, while a board still shows its picture.
importlib.import_module("lldtictactoe.display.panel")
# A semaphore, an event and a queue all wait on a lock from `_allocate_lock`.
vars(threading).update(Lock=OneThreadLock, _allocate_lock=OneThreadLock)
