"""The exact nearest code vector, by a k-d tree.

The tree is complete and stored like a heap: node n has the children 2n and 2n + 1, and the root is node 1.
A search therefore needs no stack, and compiled episodes can run it without allocating.
"""

from typing import NamedTuple

import numpy as np

from goalie.learning.kernels import kernel
from goalie.policy.table import Floats, Ints

LEAF_SIZE = 8


class Tree(NamedTuple):
    vectors: Floats  # (cells, features), leaf by leaf
    cells: Ints  # the number that each of those has in the codebook
    boxes: Floats  # (nodes, 2, features): the lowest and highest corner of what is under each node
    axes: Ints  # along which each inner node is split


def build_tree(codebook: Floats) -> Tree:
    leaves = 1 << max(0, (len(codebook) - 1) // LEAF_SIZE).bit_length()
    return Tree(*_build(np.ascontiguousarray(codebook, np.float64), leaves))


@kernel()
def _build(codebook: Floats, leaves: int) -> tuple[Floats, Ints, Floats, Ints]:
    count, features = codebook.shape
    cells = np.arange(count)
    axes = np.zeros(leaves, np.int64)
    boxes = np.empty((2 * leaves, 2, features))
    width = 1
    for node in range(1, 2 * leaves):
        if node == 2 * width:  # the first of the next level
            width *= 2
        members = cells[(node - width) * count // width : (node - width + 1) * count // width]
        widest = -1.0
        for axis in range(features):
            low, high = np.inf, -np.inf
            for cell in members:
                low, high = min(low, codebook[cell, axis]), max(high, codebook[cell, axis])
            boxes[node, 0, axis], boxes[node, 1, axis] = low, high
            if node < leaves and high - low > widest:
                widest = high - low
                axes[node] = axis
        if widest > 0.0:
            members[:] = members[np.argsort(codebook[:, axes[node]][members])]
    return codebook[cells], cells, boxes, axes


@kernel(_nrt=False)
def search(tree: Tree, state: Floats) -> int:
    """The nearest cell; of several, the first. It is -1 for a state that is not finite."""
    best, best_distance = -1, np.inf
    vectors, cells, boxes, axes = tree
    leaves = len(axes)
    count = len(cells)
    features = len(state)
    node = 1
    untried = 0  # a bit for each level at which the other child is still to be seen
    while True:
        gap = 0.0
        for axis in range(features):
            outside = max(boxes[node, 0, axis] - state[axis], state[axis] - boxes[node, 1, axis], 0.0)
            gap += outside * outside
        if gap <= best_distance:
            while node < leaves:
                axis = axes[node]
                is_right = 2.0 * state[axis] > boxes[2 * node, 1, axis] + boxes[2 * node + 1, 0, axis]
                node = 2 * node + is_right
                untried = 2 * untried + 1
            for row in range((node - leaves) * count // leaves, (node - leaves + 1) * count // leaves):
                distance = 0.0
                for axis in range(features):
                    distance += (vectors[row, axis] - state[axis]) ** 2
                if distance < best_distance or (distance == best_distance and cells[row] < best):
                    best, best_distance = cells[row], distance
        if untried == 0:
            return best
        while untried & 1 == 0:
            node >>= 1
            untried >>= 1
        node ^= 1
        untried ^= 1


@kernel()
def assign(tree: Tree, states: Floats, cells: Ints) -> None:
    for row in range(len(states)):
        cells[row] = search(tree, states[row])
