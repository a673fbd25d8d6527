from random import Random

import numpy as np
import pytest
from scipy.optimize import isotonic_regression

from kinfold.engines.bitsets import unpack_rows
from kinfold.engines.graph import kernels
from kinfold.engines.graph.agents import EDITS_BY_AGENT, Agent
from kinfold.engines.graph.evolution import evolve, take_shortcuts
from kinfold.engines.graph.feature_matrix import FeatureMatrix
from kinfold.engines.graph.genome import FitnessEvaluator
from kinfold.engines.graph.model import GraphAttribute, SplitCondition
from kinfold.engines.graph.packed_sample import TOTAL_WEIGHT, pack_sample, stratified_rows
from kinfold.engines.graph.programs import MOST_WORDS, alpha, breed, derive
from kinfold.engines.graph.seeds import checklists, points_scores, rule_lists, trees


def evaluator_for(concept, rows=700, columns=12):
    flags = np.random.default_rng(0).integers(0, 2, (rows, columns))
    labels = concept(flags).astype(int)
    table = FeatureMatrix(
        [GraphAttribute(f"x{each}", "flag") for each in range(columns)], flags.astype(float), flags[:, :0]
    )
    conditions = [SplitCondition(each, 0.5) for each in range(columns)]
    sample = pack_sample(table, conditions, labels, 1 / np.bincount(labels)[labels], labels.max() + 1)
    return FitnessEvaluator(sample, TOTAL_WEIGHT // 2000)


def tangled(flags):
    return (flags[:, :5].sum(1) >= 3) + (flags[:, 5] & flags[:, 6] | flags[:, 7] & flags[:, 8])


def plain_endings(genome):
    """Each row's word, its class by the graph, and its cell: its last node, answer and points."""
    sample = genome.evaluator.sample
    slots = 64 * len(sample.all_rows)
    tests = unpack_rows(sample.tests, slots)
    for row in np.flatnonzero(unpack_rows(sample.all_rows, slots)):
        node, cell = genome.first, (None, 0)
        while node >= genome.evaluator.classes:
            test, yes, no = genome.nodes[node, :3]
            if counter_test := genome.counter_test(node):
                signs = genome.counters.signs[counter_test[0]]
                total = sum(points for literal, points in signs if tests[literal >> 1, row] != literal & 1)
                holds = total >= counter_test[1]
            else:
                total = holds = tests[test, row]
            node, cell = yes if holds else no, (node, total)
        yield row // 64, node, cell


def plain_scores(genome):
    sample, hits, cells = genome.evaluator.sample, 0, {}
    for word, label, cell in plain_endings(genome):
        hits += sample.weights[word] * (label == sample.word_labels[word])
        cells.setdefault(cell, np.zeros(len(sample.classes)))[sample.word_labels[word]] += sample.weights[
            word
        ]
    sharpness = 0
    for node in {node for node, _ in cells}:
        tallies = np.array([cells[cell] for cell in sorted(cell for cell in cells if cell[0] == node)])
        if node is not None and genome.counter_test(node):
            yes, no = genome.nodes[node, 1:3]
            rising, rows = yes < len(sample.classes), tallies.sum(1)
            pools = isotonic_regression(
                tallies[:, yes if rising else no] / rows, weights=rows, increasing=rising
            )
            tallies = np.add.reduceat(tallies, pools.blocks[:-1])
        sharpness += ((tallies**2).sum(1) / tallies.sum(1)).sum()
    return hits, pytest.approx(
        (hits + sharpness) / 2 - genome.evaluator.penalty * plain_size(genome), rel=1e-3
    )


def plain_size(genome):
    return kernels.PRICE * (
        len(genome.inner) + sum(len(genome.counters.signs[slot]) for slot in genome.slots)
    )


def test_every_edit_changes_graphs_and_is_scored_as_a_plain_walk_scores_it():
    evaluator, rng, changed = evaluator_for(tangled, rows=150), Random(0), set()
    agents = [Agent(name, "success", rng) for name in EDITS_BY_AGENT]
    for seed in (*trees(evaluator), *points_scores(evaluator), *rule_lists(evaluator)):
        genome = seed
        for _ in range(250):
            agent = rng.choice(agents)
            step = derive(agent.grammar, "step", rng)
            before, edited = genome.nodes.copy(), agent.take(step, genome)
            assert (genome.nodes == before).all()
            if edited is not genome:
                changed.add(step.words()[0])
                assert (edited.hits, edited.fitness) == plain_scores(edited)
                assert edited.size == plain_size(edited)
            genome = edited if len(edited.inner) > 2 else seed
    assert changed == {edit.__name__ for edits in EDITS_BY_AGENT.values() for edit in edits}


def test_the_best_literal_is_the_best_by_plain_counting():
    sample, rng = evaluator_for(tangled).sample, np.random.default_rng(0)
    for _ in range(20):
        rows = rng.integers(0, 2**63, len(sample.all_rows), np.uint64) * (
            rng.random(len(sample.all_rows)) < 0.5
        )
        wanted, unwanted = rows & sample.classes[0], rows & sample.classes[2]
        gains = [
            sample.weights
            @ (np.bitwise_count(holds & wanted).astype(int) - np.bitwise_count(holds & unwanted))
            for holds in map(sample.literal, range(2 * len(sample.tests)))
        ]
        literal, gain = kernels.best_literal(
            sample.tests, sample.prices, 0, wanted, unwanted, sample.weights, 4, 0, 1
        )
        assert gain == 4 * gains[literal] == 4 * max(gains)


def test_scoring_merges_twins_drops_idle_nodes_and_refuses_a_circle():
    evaluator = evaluator_for(lambda flags: flags[:, 0])
    genome = evaluator.build([(0, 1, 0), (0, 1, 0), (3, 2, 3), (5, 0, 1)], first=4)
    assert genome.rows == [(0, 1, 0)]
    genome.nodes[2, kernels.NO] = 2
    assert evaluator.score(genome.nodes, genome.counters) is None


@pytest.mark.parametrize(
    ("seeds", "concept", "conditions"),
    [
        (trees, lambda flags: np.where(flags[:, 0], flags[:, 1], 2), 2),
        (points_scores, lambda flags: flags[:, :5] @ [2, 2, 1, 1, -1] >= 3, 6),
        (checklists, lambda flags: flags[:, :5].sum(1) == 2, 7),
        (rule_lists, lambda flags: flags[:, :2].all(1) | flags[:, 2:5].all(1), 5),
    ],
)
def test_each_kind_of_seed_finds_its_kind_of_concept(seeds, concept, conditions):
    best = max(seeds(evaluator_for(concept)), key=lambda seed: seed.fitness)
    assert (round(best.error, 6), best.size) == (0, conditions * kernels.PRICE)


@pytest.mark.parametrize("breeding", ["success", "alpha", "fixed"])
def test_the_agents_build_a_graph_from_nothing(breeding):
    evaluator = evaluator_for(tangled)
    assert evolve([evaluator.build([], 0)], 6000, breeding, Random(0)).error < 0.1


def test_an_edge_skips_a_test_whose_answer_is_known():
    evaluator = evaluator_for(lambda flags: np.where(flags[:, 1], 2, flags[:, 0]))
    genome = evaluator.build([(1, 2, 0), (0, 1, 3), (1, 3, 4)], first=5)
    assert take_shortcuts(genome).rows == [(0, 1, 0), (1, 2, 3)]


def test_a_protected_node_is_left_alone_until_it_is_unprotected():
    evaluator, rng = evaluator_for(tangled), Random(0)
    agents = {name: Agent(name, "fixed", rng) for name in EDITS_BY_AGENT}

    def after(name, genome):
        return agents[name].take(agents[name].population[0].program.parts[0], genome)

    protected = after("protect", evaluator.build([(0, 1, 0)], first=3))
    assert after("delete", protected) is protected
    assert not after("delete", after("unprotect", protected)).inner


def test_bred_programs_stay_within_their_grammar():
    rng = Random(0)
    grammar = Agent("add", "success", rng).grammar

    def is_derived(program):
        parts = [part.symbol for part in program.parts]
        return parts in grammar[program.symbol] and all(
            is_derived(part) for part in program.parts if part.symbol in grammar
        )

    parents = [derive(grammar, "program", rng) for _ in range(20)]
    parents = [parent for parent in parents if len(parent.words()) <= MOST_WORDS]
    children = [breed(grammar, parents, rng) for _ in range(200)]
    assert all(is_derived(child) and len(child.words()) <= MOST_WORDS for child in children)
    assert len(set(children) - set(parents)) > 50


def test_breeding_spreads_what_its_fitness_rewards():
    by_alpha, by_success = (Agent("mutate", breeding, Random(1)) for breeding in ("alpha", "success"))
    before = np.mean([alpha(str(scored.program)) for scored in by_alpha.population])
    weak = [scored.program.words().count("weak") for scored in by_success.population]
    for _ in range(30):
        for scored in by_success.population:
            scored.gain += 100 * scored.program.words().count("weak")
            scored.edits += 100
        by_alpha.breed()
        by_success.breed()
    assert np.mean([alpha(str(scored.program)) for scored in by_alpha.population]) > before
    assert sum(scored.program.words().count("weak") for scored in by_success.population) >= sum(weak) + 4


def test_alpha_is_a_half_for_noise_and_more_for_long_runs():
    rng = Random(0)
    assert alpha("".join(chr(rng.randrange(33, 127)) for _ in range(3000))) == pytest.approx(0.5, abs=0.12)
    assert alpha("@" * 500 + "~" * 500) > 0.8


def test_a_stratified_sample_keeps_small_classes_whole():
    labels = np.repeat([0, 1, 2], [5000, 7, 900])
    assert np.bincount(labels[stratified_rows(labels, 1007, np.random.default_rng(0))]).tolist() == [
        500,
        7,
        500,
    ]
