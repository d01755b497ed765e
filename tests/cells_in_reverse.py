"""A pytest plugin for the slow tier: each lesson runs, and then its cells run again, last first.

Every cell must give the same output the second time. So a reader can run any cell twice, or go
back to an earlier one, and see what the lesson says.
"""

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        # The slow tier is a run of its own, so it needs its own pass from top to bottom first.
        forward = [_slow_copy(item, "forward") for item in report.result]
        backward = [_slow_copy(item, "in reverse") for item in reversed(report.result)]
        report.result += forward + backward
    return report


def _slow_copy(item, direction):
    copy = IPyNbCell.from_parent(
        item.parent,
        name=f"{item.name} {direction}",
        cell_num=item.cell_num,
        cell=item.cell,
        options=item.options,
    )
    copy.add_marker("slow")
    return copy
