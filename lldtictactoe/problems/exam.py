"""Makes a `Problem` that is no board game, from its contract, its stages and its `words.toml`."""

from collections.abc import Mapping, Sequence
from functools import partial
from inspect import signature
from itertools import takewhile
from pathlib import Path
from textwrap import dedent

from lldtictactoe.problems.problem import ExampleCalls, Judging, Problem, read_problem, words_of
from lldtictactoe.referee.contract import Contract
from lldtictactoe.referee.diagnosis.diagnose import Mistake
from lldtictactoe.referee.stages import (
    Factory,
    Stage,
    StageReferee,
    demonstrate,
    make_example_calls,
)


def exam(
    folder: Path,
    contract: Contract,
    stages: Mapping[str, Stage],
    twins: Mapping[str, Sequence[Factory]],
    staged_answers: Path | None = None,
) -> Problem:
    """Return the problem of this folder.

    Its model answer is one file in `model_answer/`, unless `staged_answers` has one for each stage.
    """
    words = words_of(folder)
    mistakes = [Mistake(key, cause, words["lesson"]) for key, cause in words["mistakes"].items()]

    def judging(name: str) -> Judging:
        answer = folder / "model_answer" / words["file"]
        return Judging(
            StageReferee(contract, stages[name], mistakes, twins),
            stages[name].example,
            staged_answers / f"{name.replace('-', '_')}.py" if staged_answers else answer,
            also=tuple(takewhile(lambda earlier: earlier != name, words["stages"])),
        )

    parameters = signature(contract.reference).parameters.values()
    required = tuple(each.name for each in parameters if each.default is each.empty)
    examples = [stage.example for stage in stages.values()]
    return read_problem(
        folder,
        {name: judging(name) for name in stages},
        assignment=folder.name.replace("_", "-"),
        blank_page=f"{folder.name}/{words['file']}",
        blank_source=words["blank_page"].encode(),
        factory=contract.factory,
        parameters=required,
        adapter=_adapter(contract.factory, ", ".join(required), words["methods"]),
        scenarios=ExampleCalls(partial(make_example_calls, contract, examples), words["drawn"]),
        picture=lambda factory, stage: demonstrate(contract, factory, stages[stage].example),
        mistakes=mistakes,
        kit_surprise=next(iter(words["surprises"])),
    )


def _adapter(factory: str, parameters: str, methods: Mapping[str, str]) -> str:
    """Return a class to fill in, given the first stage's methods and what each must give."""
    stubs = "".join(
        f"\n    def {call.replace('(', '(self, ').replace(', )', ')')}:\n"
        f"        return ...  # Give {gives}.\n"
        for call, gives in methods.items()
    )
    return dedent("""\
        class Adapter:
            def __init__(self, {parameters}):
                self.mine = ...  # Make your own object, from these.
        {stubs}

        def {factory}({parameters}):
            return Adapter({parameters})

        The design review leaves out a class whose name ends in `Adapter`.
        """).format(factory=factory, parameters=parameters, stubs=stubs)
