"""From a system's settings to its training step."""

from functools import partial
from typing import Any

from torch import Tensor

from oraclemt.experiment.recipes import Settings
from oraclemt.fairseq_plugin.oracles import bleu_oracle, teacher_oracle
from oraclemt.imitation import losses
from oraclemt.imitation.exploration import Exploration
from oraclemt.imitation.lessons import AllActions, Lesson, OneAction
from oraclemt.imitation.noise import Noise
from oraclemt.imitation.roll_in import RollIn
from oraclemt.imitation.step import Step
from oraclemt.imitation.user_code import needs_values, user_loss, user_oracle
from oraclemt.oracles.combination import Combination
from oraclemt.oracles.interface import Oracle


def assemble_step(
    system: Settings, noise: Noise, label_smoothing: float, task: Any, like: Tensor
) -> Step:
    lesson = _lesson(system, assemble_oracle(system, task, like), task)
    weights = system["loss"]["weight"], system["teacher_forcing"]
    return Step(lesson, RollIn(**system["roll_in"]), noise, *weights, label_smoothing)


def assemble_oracle(system: Settings, task: Any, like: Tensor) -> Oracle:
    """Teachers take the device and the type of `like`."""

    def part(settings: Settings) -> Oracle:
        if settings["kind"] == "teacher":
            return teacher_oracle(settings, task, like)
        if settings["kind"] == "file":
            return user_oracle(settings, needs_values(system))(task.target_dictionary.symbols)
        return bleu_oracle(settings, task)

    weighted = [(settings["weight"], part(settings)) for settings in system["oracle"]]
    first_weight, oracle = weighted[0]
    if len(weighted) > 1 or (first_weight != 1 and needs_values(system)):
        return Combination(weighted)
    return oracle


def _lesson(system: Settings, oracle: Oracle, task: Any) -> Lesson:
    loss = system["loss"]
    match loss["kind"]:
        case "aggrevate":
            bleu = bleu_oracle({"kind": "reference"}, task).bleu
            return OneAction(oracle, bleu, Exploration(**system["exploration"]))
        case "expected-advantage":
            return AllActions(oracle, losses.expected_advantage)
        case "cross-entropy":
            return AllActions(
                oracle, partial(losses.cross_entropy, temperature=loss["temperature"])
            )
    return AllActions(oracle, user_loss(loss))
