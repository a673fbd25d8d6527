"""Seven agents that mutate a decision graph, each by running small evolved programs.

For example:

if stuck add_node weak eager then add_node fresh best else add_sign busy best
"""

from bisect import bisect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from . import counter_edits, edits
from .edits import ConditionScan, Edit
from .genome import Genome
from .kernels import FRESH, PROTECTED
from .objective import Breeding
from .programs import Grammar, Program, alpha, breed, derive

EDITS_BY_AGENT: Mapping[str, tuple[Edit, ...]] = {
    "add": (edits.add_node, edits.add_guard, counter_edits.add_sign, counter_edits.add_sharpest_sign),
    "delete": (edits.delete_node, edits.delete_edge, counter_edits.delete_sign),
    "mutate": (
        edits.mutate_test,
        edits.mutate_edge,
        counter_edits.mutate_sign,
        counter_edits.mutate_points,
        counter_edits.refit_sign,
    ),
    "join": (edits.share_node, counter_edits.join_nodes, counter_edits.grow_score),
    "disjoin": (edits.unshare_node, counter_edits.disjoin_sign),
    "protect": (edits.protect,),
    "unprotect": (edits.unprotect, edits.unprotect_all),
}
_BARRED_BY_PROTECTION = ("delete", "mutate", "join", "disjoin")
_PROGRAMS = 8

_SCANS = {
    "best": edits.EXACT,
    "eager": ConditionScan(1, 1),
    "sampled": ConditionScan(5, 4),
    "rash": ConditionScan(23, 2),
}


def _by_load(kind: int) -> Callable[[Genome, Random], int]:
    def draw(genome: Genome, rng: Random) -> int:
        running = genome.running_loads[kind]
        return genome.inner[bisect(running, rng.random() * running[-1], hi=len(running) - 1)]

    return draw


_PLACES: Mapping[str, Callable[[Genome, Random], int]] = {
    "any": lambda genome, rng: rng.choice(genome.inner),
    "busy": _by_load(0),
    "weak": _by_load(1),
    "fresh": lambda genome, rng: max(int(genome.nodes[:, FRESH].argmax()), genome.inner.start),
}
_QUESTIONS: Mapping[str, Callable[[Genome, bool, Random], bool]] = {
    "stuck": lambda genome, stuck, rng: stuck,
    "counting": lambda genome, stuck, rng: bool(genome.slots),
    "large": lambda genome, stuck, rng: len(genome.inner) > 2 * genome.evaluator.classes,
    "heads": lambda genome, stuck, rng: rng.random() < 0.5,
}


@dataclass(eq=False)
class ScoredProgram:
    """A program, and the gain in fitness that it has had a part in, over so many edits."""

    program: Program
    gain: float = 0.0
    edits: float = 0.0


class Agent:
    """Keeps a population of programs. Fixed agents have one for each of their edits, with no logic."""

    def __init__(self, name: str, breeding: Breeding, rng: Random) -> None:
        self.name, self.breeding, self.rng = name, breeding, rng
        self.edits = {edit.__name__: edit for edit in EDITS_BY_AGENT[name]}
        self.grammar: Grammar = {
            "program": [
                ["step"],
                ["step", "then", "program"],
                ["if", "question", "program", "else", "program"],
            ],
            "step": [["edit", "place", "scan"]],
            "edit": [[word] for word in self.edits],
            "place": [[word] for word in _PLACES],
            "scan": [[word] for word in _SCANS],
            "question": [[word] for word in _QUESTIONS],
        }
        self.plain = [ScoredProgram(_plain_program(edit)) for edit in self.edits]
        random = 0 if breeding == "fixed" else _PROGRAMS - len(self.plain)
        self.population = self.plain + [
            ScoredProgram(derive(self.grammar, "program", rng)) for _ in range(random)
        ]

    def choose(self) -> ScoredProgram:
        """Bred agents run their fitter programs, and their newest, more often."""
        if self.breeding == "fixed":
            return self.rng.choice(self.population)
        return self.population[int(len(self.population) * self.rng.random() ** 2)]

    def steps(self, program: Program, genome: Genome, stuck: bool) -> list[Program]:
        """The steps that a program takes on this graph."""
        match program.parts:
            case (step, _, rest):
                return [step, *self.steps(rest, genome, stuck)]
            case (_, question, first, _, second):
                answer = _QUESTIONS[question.parts[0].symbol](genome, stuck, self.rng)
                return self.steps(first if answer else second, genome, stuck)
            case _:
                return [program.parts[0]]

    def take(self, step: Program, genome: Genome) -> Genome:
        """The graph after one step; the same graph if the step does not apply."""
        edit, place, scan = [part.parts[0].symbol for part in step.parts]
        if not genome.inner:
            return edits.add_guard(genome, genome.first, _SCANS[scan], self.rng) or genome
        node = _PLACES[place](genome, self.rng)
        if self.name in _BARRED_BY_PROTECTION and genome.nodes.item(node, PROTECTED):
            return genome
        return self.edits[edit](genome, node, _SCANS[scan], self.rng) or genome

    def breed(self) -> None:
        """One outer generation: two children replace the worst programs. The plain ones stay."""
        if self.breeding == "fixed":
            return
        ranked = sorted(self.population, key=self._fitness, reverse=True)
        parents = [scored.program for scored in ranked]
        worst = [scored for scored in ranked if scored not in self.plain][-2:]
        kept = [scored for scored in ranked if scored not in worst]
        self.population = (
            kept[:2] + [ScoredProgram(breed(self.grammar, parents, self.rng)) for _ in worst] + kept[2:]
        )
        for scored in kept:
            scored.gain, scored.edits = scored.gain / 2, scored.edits / 2

    def _fitness(self, scored: ScoredProgram) -> float:
        return alpha(str(scored.program)) if self.breeding == "alpha" else scored.gain / (scored.edits + 1)


def _plain_program(edit: str) -> Program:
    words = {"edit": edit, "place": "any", "scan": "best"}
    step = Program("step", tuple(Program(symbol, (Program(word),)) for symbol, word in words.items()))
    return Program("program", (step,))
