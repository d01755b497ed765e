"""The script that each of the site's kernels runs as it starts."""

from lldtictactoe.website.marked_cells import replace_marked_cells

replace_marked_cells()
