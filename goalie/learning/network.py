"""A small neural network, and Adam (Kingma and Ba, 2015) to train it."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Singles = NDArray[np.float32]

GRADIENT_MEMORY = 0.9
SQUARE_MEMORY = 0.995
FIRST_OUTPUTS = 0.01  # so that an untrained network has hardly any opinion


@dataclass(frozen=True, eq=False)
class Network:
    """Fully connected, with rectified hidden layers.

    `parameters` holds each layer's weights, input after input, and then that layer's biases.
    """

    sizes: tuple[int, ...]
    parameters: Singles

    @classmethod
    def untrained(cls, sizes: tuple[int, ...], dice: np.random.Generator) -> "Network":
        count = sum((inputs + 1) * outputs for inputs, outputs in itertools.pairwise(sizes))
        network = cls(sizes, np.zeros(count, np.float32))
        for weights, _ in network.layers():
            weights[:] = dice.normal(0.0, np.sqrt(2.0 / len(weights)), weights.shape)
        weights *= FIRST_OUTPUTS
        return network

    def layers(self) -> list[tuple[Singles, Singles]]:
        """Views of each one's weights and biases."""
        layers = []
        start = 0
        for inputs, outputs in itertools.pairwise(self.sizes):
            end = start + (inputs + 1) * outputs
            block = self.parameters[start:end].reshape(inputs + 1, outputs)
            layers.append((block[:-1], block[-1]))
            start = end
        return layers

    def activations(self, inputs: Singles) -> list[Singles]:
        """Of every layer, from the inputs to the outputs, with a row for each example."""
        levels = [inputs]
        for weights, biases in self.layers():
            if len(levels) > 1:
                np.maximum(levels[-1], 0.0, out=levels[-1])
            levels.append(levels[-1] @ weights)
            levels[-1] += biases
        return levels

    def gradient(self, activations: list[Singles], slopes: Singles) -> Singles:
        """Of a loss that has these slopes in the outputs, summed over the examples."""
        gradient = Network(self.sizes, np.empty_like(self.parameters))
        ones = np.ones(len(slopes), np.float32)
        layers = list(zip(self.layers(), gradient.layers(), activations, strict=False))
        for (weights, _), (by_weight, by_bias), inputs in reversed(layers):
            np.matmul(inputs.T, slopes, out=by_weight)
            np.matmul(ones, slopes, out=by_bias)
            if inputs is not activations[0]:
                slopes = slopes @ weights.T
                slopes *= inputs > 0.0
        return gradient.parameters


class Adam:
    """It changes `parameters` in place. `memory` is all else that it has to remember."""

    def __init__(self, parameters: Singles) -> None:
        self._parameters = parameters
        self.memory = np.zeros((4, *parameters.shape), np.float32)

    def descend(self, gradient: Singles, rate: float | Singles) -> None:
        mean, mean_weight, square, square_weight = self.memory
        mean += (1.0 - GRADIENT_MEMORY) * (gradient - mean)
        mean_weight += (1.0 - GRADIENT_MEMORY) * (1.0 - mean_weight)
        square += (1.0 - SQUARE_MEMORY) * (gradient * gradient - square)
        square_weight += (1.0 - SQUARE_MEMORY) * (1.0 - square_weight)
        self._parameters -= rate * (mean / mean_weight) / (np.sqrt(square / square_weight) + 1e-8)
