"""The script that each of the site's kernels runs as it starts."""

import importlib

from lldtictactoe.display.shell import running_shell
from lldtictactoe.website.marked_cells import replace_marked_cell

running_shell().input_transformers_cleanup.append(replace_marked_cell)
# A folder's time never changes there, so Python would not notice a new module in it.
running_shell().events.register("pre_execute", importlib.invalidate_caches)
