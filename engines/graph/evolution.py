"""The two-level evolution: agents edit graphs in the inner loop, and their programs are bred in the outer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from ..bitsets import count_rows
from . import edits
from .agents import EDITS_BY_AGENT, Agent
from .genome import Genome
from .kernels import NO, PRICE, TEST, YES
from .objective import Breeding

_ROUNDS = 10
_HEAT = 0.1
"""At first, an edit that loses this share of a condition's price is often kept."""
_POPULATION = 4
_USUAL_NODES = 10
_STUCK_AFTER = 30
_ENOUGH_ROWS = 10
_TURN_SHARES = {"add": 8, "delete": 4, "mutate": 9, "join": 2, "disjoin": 1, "protect": 0.3, "unprotect": 1}


@dataclass
class _Lineage:
    """A line of descent: its present graph, its best ever, and the turns since that was found."""

    genome: Genome
    best: Genome
    idle: int = 0


def evolve(seeds: Sequence[Genome], budget: int, breeding: Breeding, rng: Random) -> Genome:
    """The fittest graph found in about `budget` edits, or up to three times as many for a large one.

    The weaker lines die out as the rounds go by.
    """
    names = [name for name in EDITS_BY_AGENT if breeding != "fixed" or "protect" not in name]
    agents = [Agent(name, breeding, rng) for name in names]
    distinct = {seed.fitness: seed for seed in seeds}
    lineages = [_Lineage(distinct[fitness], distinct[fitness]) for fitness in sorted(distinct, reverse=True)]
    if not budget:
        return take_shortcuts(lineages[0].best)
    budget *= min(max(1, len(lineages[0].best.inner) // _USUAL_NODES), 3)
    for done in range(_ROUNDS):
        left = 1 - done / _ROUNDS
        del lineages[max(2, round(_POPULATION * left**2)) :]
        for lineage in lineages:
            spent = 0
            while spent < budget / _ROUNDS / len(lineages):
                spent += _take_turn(lineage, agents, left, rng)
        lineages.sort(key=lambda lineage: -lineage.best.fitness)
        for agent in agents:
            agent.breed()
    return take_shortcuts(prune(lineages[0].best, rng))


def prune(genome: Genome, rng: Random) -> Genome:
    """Merges away every node that does not earn its price, and gives the others their best tests."""
    node = genome.inner.start
    while node in genome.inner:
        smaller = (
            edit(genome, node, edits.EXACT, rng)
            for edit in (edits.delete_node, edits.share_node, edits.mutate_test)
        )
        best = max(filter(None, smaller), key=lambda each: each.fitness)
        genome, node = (best, node) if best.fitness > genome.fitness else (genome, node + 1)
    return genome


def take_shortcuts(genome: Genome) -> Genome:
    """Leads each edge past the tests that all its rows answer alike, where they are enough to show it."""
    nodes = genome.nodes.copy()
    for node, side in product(genome.inner, (YES, NO)):
        rows = genome.along(node, side)
        count = count_rows(rows)
        while (target := nodes.item(node, side)) in genome.inner:
            agreeing = count_rows(rows & genome.holds(target))
            if 0 < agreeing < count or (count < _ENOUGH_ROWS and nodes[target, TEST] != nodes[node, TEST]):
                break
            nodes[node, side] = nodes[target, YES if agreeing else NO]
    return genome.evaluator.score(nodes, genome.counters) or genome


def _take_turn(lineage: _Lineage, agents: list[Agent], temperature: float, rng: Random) -> int:
    """One or two agents each run a program. A slightly worse graph may survive, as in simulated annealing."""
    parent = genome = lineage.genome
    fittest, spent, used = None, 0, []
    for agent in rng.choices(agents, [_TURN_SHARES[agent.name] for agent in agents], k=rng.choice((1, 1, 2))):
        used.append(scored := agent.choose())
        for step in agent.steps(scored.program, genome, lineage.idle > _STUCK_AFTER):
            genome, spent = agent.take(step, genome), spent + 1
            if genome is not parent and (fittest is None or genome.fitness >= fittest.fitness):
                fittest = genome
    fittest = fittest or parent
    gain = fittest.fitness - lineage.best.fitness
    for scored in used:
        scored.gain, scored.edits = scored.gain + max(gain, 0) ** 0.5, scored.edits + spent
    lineage.best, lineage.idle = (fittest, 0) if gain > 0 else (lineage.best, lineage.idle + 1)
    if (
        fittest.fitness
        >= parent.fitness - rng.expovariate(1) * temperature * _HEAT * PRICE * parent.evaluator.penalty
    ):
        lineage.genome = fittest
    return spent
