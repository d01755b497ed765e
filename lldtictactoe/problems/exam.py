"""Makes a `Problem` that is no board game, from its contract, its stages and its `words.toml`."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import partial
from inspect import signature
from pathlib import Path
from textwrap import dedent
from typing import Any

from lldtictactoe.problems.problem import (
    ExampleCalls,
    OpenQuestion,
    Problem,
    Question,
    Requirement,
)
from lldtictactoe.referee.contract import Contract
from lldtictactoe.referee.diagnosis.diagnose import Mistake
from lldtictactoe.referee.stages import (
    Factory,
    Stage,
    StageReferee,
    demonstrate,
    make_example_calls,
)

HOW_TO_REFUSE = (
    "A refusal changes nothing. To refuse, return None or use `raise`. An error that Python raises "
    "by itself, such as a KeyError, counts as a crash."
)
"""`words.toml` writes this as {how_to_refuse}."""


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
    words = tomllib.loads((folder / "words.toml").read_text("utf-8"))
    name, main_file = folder.name.replace("_", "-"), words["file"]
    mistakes = [Mistake(key, cause, words["lesson"]) for key, cause in words["mistakes"].items()]

    def requirement(stage: str, texts: dict[str, Any], earlier: Sequence[str]) -> Requirement:
        answer = folder / "model_answer" / main_file
        return Requirement(
            texts["title"],
            texts["request"],
            texts["contract"].strip().replace("{how_to_refuse}", HOW_TO_REFUSE),
            StageReferee(contract, stages[stage], mistakes, twins),
            stages[stage].example,
            staged_answers / f"{stage.replace('-', '_')}.py" if staged_answers else answer,
            lesson=texts.get("lesson", words["lesson"]),
            also=tuple(earlier),
            carried_over=texts.get("carried_over", ""),
        )

    core = list(words["stages"])
    parameters = signature(contract.reference).parameters.values()
    required = tuple(each.name for each in parameters if each.default is each.empty)
    examples = [stage.example for stage in stages.values()]
    return Problem(
        name=name,
        title=words["title"],
        prompt=words["prompt"],
        assignment=name,
        blank_page=f"{folder.name}/{main_file}",
        blank_source=words["blank_page"].encode(),
        factory=contract.factory,
        parameters=required,
        adapter=_adapter(contract.factory, ", ".join(required), words["methods"]),
        questions={key: Question(**texts) for key, texts in words["questions"].items()},
        core={s: requirement(s, words["stages"][s], core[:n]) for n, s in enumerate(core)},
        surprises={s: requirement(s, texts, core) for s, texts in words["surprises"].items()},
        scenarios=ExampleCalls(partial(make_example_calls, contract, examples), words["drawn"]),
        picture=lambda factory, stage: demonstrate(contract, factory, stages[stage].example),
        minutes=words["minutes"],
        mistakes=mistakes,
        design_questions=[OpenQuestion(**texts) for texts in words["design_questions"]],
        decision=words["decision"].strip(),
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
