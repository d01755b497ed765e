"""A pytest plugin: once a lesson has run, each cell runs again, last first, and is compared."""

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        report.result += [
            IPyNbCell.from_parent(
                collector,
                name=f"{item.name} again",
                cell_num=item.cell_num,
                cell=item.cell,
                options=item.options,
            )
            for item in reversed(report.result)
        ]
    return report
