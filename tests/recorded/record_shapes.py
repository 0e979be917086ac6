"""Writes shapes.jsonl: the shapes and the number of weights that PyTorch and Keras give networks for MNIST.

Run with KERAS_BACKEND=torch, where torch and keras are installed.
"""

import json
from itertools import groupby
from pathlib import Path

import keras
import torch
from keras import layers
from torch import nn

TORCH = [
    (
        "nn.Conv2d(1, 32, 3, 1), nn.ReLU(), nn.Conv2d(32, 64, 3, 1), nn.ReLU(), nn.MaxPool2d(2), nn.Dropout(0.25), "
        "nn.Flatten(), nn.Linear(9216, 128), nn.ReLU(), nn.Dropout(0.5), nn.Linear(128, 10)"
    ),
    (
        "nn.LazyConv2d(6, kernel_size=5, padding=2), nn.LazyBatchNorm2d(), nn.Sigmoid(), "
        "nn.MaxPool2d(kernel_size=2, stride=2), nn.LazyConv2d(16, kernel_size=5), nn.Sigmoid(), nn.MaxPool2d(2, 2), "
        "nn.Flatten(), nn.LazyLinear(120), nn.LazyBatchNorm1d(), nn.Sigmoid(), nn.LazyLinear(10)"
    ),
    (
        "nn.Conv2d(in_channels=1, out_channels=16, kernel_size=5, stride=1, padding='same'), nn.BatchNorm2d(16), "
        "nn.ReLU(inplace=True), nn.MaxPool2d(2), nn.Flatten(start_dim=1), nn.Linear(16 * 14 * 14, 10)"
    ),
    "nn.Conv2d(1, 3, (4, 2), (3, 2), (2, 0)), nn.MaxPool2d((3, 2), (2, 3), 1), nn.Flatten(), nn.LazyLinear(10)",
    "nn.MaxPool2d(5), nn.Conv2d(1, 10, 5), nn.Flatten()",
    "nn.Flatten(), nn.Dropout(0.2), nn.Linear(784, 50), nn.BatchNorm1d(50), nn.ReLU(), nn.Linear(50, 10)",
]
KERAS = [
    (
        "keras.Input(shape=(28, 28, 1)), layers.Conv2D(32, kernel_size=(3, 3), activation='relu'), "
        "layers.MaxPooling2D(pool_size=(2, 2)), layers.Conv2D(64, kernel_size=(3, 3), activation='relu'), "
        "layers.MaxPooling2D(pool_size=(2, 2)), layers.Flatten(), layers.Dropout(0.5), "
        "layers.Dense(10, activation='softmax')"
    ),
    (
        "layers.Conv2D(32, 5, padding='same', activation='relu', input_shape=(28, 28, 1)), "
        "layers.MaxPooling2D((2, 2), (2, 2), padding='same'), layers.BatchNormalization(), "
        "layers.Conv2D(8, 4, strides=2, padding='same'), layers.MaxPool2D(3, 2, 'same'), layers.Flatten(), "
        "layers.Dense(20), layers.BatchNormalization(), layers.Activation('relu'), layers.Dense(10)"
    ),
    "layers.Flatten(input_shape=(28, 28)), layers.Dense(128, activation='relu'), layers.Dropout(0.2), layers.Dense(10)",
]


def case(source: str, shapes: list[list[int]], model: nn.Module) -> str:
    weights = sum(weight.numel() for weight in model.parameters() if weight.requires_grad)
    return json.dumps(
        {"model": source, "shapes": [shape for shape, _ in groupby(shapes)], "weights": weights}
    )


def of_torch(listed: str) -> str:
    source = f"nn.Sequential({listed})"
    model, rows, shapes = eval(source, {"nn": nn}), torch.zeros(2, 1, 28, 28), []
    for layer in model:
        rows = layer(rows)
        shapes.append(list(rows.shape[1:]))
    return case(source, shapes, model)


def of_keras(listed: str) -> str:
    source = f"keras.Sequential([{listed}])"
    model = eval(source, {"keras": keras, "layers": layers})
    channels_last = [layer.output.shape[1:] for layer in model.layers]
    return case(source, [[shape[-1], *shape[:-1]] for shape in channels_last], model)


lines = [*map(of_torch, TORCH), *map(of_keras, KERAS)]
Path(__file__).with_name("shapes.jsonl").write_text("\n".join(lines) + "\n")
