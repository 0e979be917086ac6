"""Writes pytorch.jsonl beside this file: what PyTorch learns with each layer, loss and optimizer."""

import json
from pathlib import Path
from typing import Any

import torch
from torch import nn

Call = tuple[str, dict[str, Any]]

ROWS, TRAINING_ROWS, EPOCHS, SEED = 16, 13, 3, 5
FLAT, IMAGE = [5], [2, 7, 6]


def call(name: str, **arguments: Any) -> Call:
    return name, arguments


def linear(outputs: int, glorot: bool = False) -> Call:
    return call("Linear", outputs=outputs, glorot=glorot)


def window(size: list[int], stride: list[int], padding: list[int]) -> dict[str, Any]:
    return {"kernel_size": size, "stride": stride, "padding": padding}


def conv(outputs: int, *sizes: list[int], glorot: bool = False) -> Call:
    return call("Conv2d", outputs=outputs, glorot=glorot, **window(*sizes))


def pool(*sizes: list[int]) -> Call:
    return call("MaxPool2d", **window(*sizes))


def sgd(momentum: float = 0, dampening: float = 0, nesterov: bool = False, decay: float = 0) -> Call:
    return call("SGD", lr=0.1, momentum=momentum, dampening=dampening, nesterov=nesterov, weight_decay=decay)


def adam(name: str, eps: float, decay: float) -> Call:
    return call(name, lr=0.02, betas=[0.8, 0.999], eps=eps, weight_decay=decay)


def rmsprop(eps: float, momentum: float = 0, centered: bool = False, decay: float = 0) -> Call:
    return call(
        "RMSprop", lr=0.01, alpha=0.9, eps=eps, momentum=momentum, centered=centered, weight_decay=decay
    )


RELU, TANH, FLATTEN = call("ReLU"), call("Tanh"), call("Flatten")
NORM = call("BatchNorm", eps=0.01, momentum=0.3)
PLAIN = [linear(7), TANH, linear(3)]
OPTIMIZERS = {
    "SGD with dampened momentum": sgd(0.9, 0.3, decay=0.1),
    "SGD with dampening alone": sgd(dampening=0.5),
    "SGD with Nesterov's momentum": sgd(0.7, nesterov=True),
    "Adam": adam("Adam", 1e-8, 0),
    "Adam with a large epsilon and decay": adam("Adam", 0.01, 0.1),
    "AdamW": adam("AdamW", 0.01, 0.5),
    "RMSprop": rmsprop(1e-8),
    "RMSprop with a large epsilon, momentum and decay": rmsprop(0.01, 0.8, decay=0.1),
    "centered RMSprop": rmsprop(1e-3, centered=True),
}
CASES: dict[str, dict[str, Any]] = {
    **{name: {"layers": PLAIN, "optimizer": optimizer} for name, optimizer in OPTIMIZERS.items()},
    **{name: {"layers": [linear(7), call(name), linear(3)]} for name in ("ReLU", "Sigmoid")},
    # Near zero, the approximation by tanh would pass too.
    "GELU": {"layers": [linear(7), NORM, call("GELU"), linear(3)], "optimizer": sgd(0.9)},
    "binary cross-entropy": {"layers": [linear(4), RELU, linear(1)], "loss": "binary"},
    "squared error in one batch": {
        "layers": [linear(4, True), linear(1)],
        "loss": "squared",
        "batch_size": ROWS,
    },
    "dropout": {"layers": [call("Dropout", p=0.2), linear(9), RELU, call("Dropout", p=0.5), linear(3)]},
    "dropout of none": {"layers": [linear(4), call("Dropout", p=0.0), linear(3)]},
    "batch normalization": {"layers": [NORM, linear(6), NORM, RELU, linear(3)]},
    "batch normalization, with one row left over": {"layers": [linear(6), NORM, linear(3)], "batch_size": 4},
    "batch normalization of images, with one left over": {
        "input": IMAGE,
        "layers": [conv(3, [3, 3], [1, 1], [0, 0]), NORM, TANH, FLATTEN, linear(3)],
        "batch_size": 4,
    },
    "convolutions with uneven windows": {
        "input": IMAGE,
        "layers": [
            conv(5, [2, 3], [1, 1], [1, 2]),
            TANH,
            conv(2, [3, 2], [2, 3], [0, 1]),
            FLATTEN,
            linear(3),
        ],
    },
    "a leaky ReLU at zero, after Glorot's convolution": {
        "input": IMAGE,
        "layers": [
            conv(3, [1, 2], [1, 1], [0, 0], glorot=True),
            call("LeakyReLU", negative_slope=0.2),
            FLATTEN,
            linear(3),
        ],
    },
    "pooling that overlaps, is padded and meets ties": {
        "input": IMAGE,
        "layers": [conv(3, [1, 1], [1, 1], [0, 0]), pool([3, 2], [2, 1], [1, 1]), FLATTEN, linear(3)],
    },
    "every layer together": {
        "input": [1, 9, 9],
        "layers": [
            conv(4, [3, 3], [1, 1], [1, 1]),
            NORM,
            RELU,
            pool([2, 2], [2, 2], [0, 0]),
            call("Dropout", p=0.25),
            conv(3, [2, 2], [1, 1], [0, 0]),
            FLATTEN,
            linear(3),
        ],
        "optimizer": adam("Adam", 1e-3, 0),
    },
}


def make(name: str, arguments: dict[str, Any], shape: list[int]) -> nn.Module:
    if name == "BatchNorm":
        return (nn.BatchNorm1d if len(shape) == 1 else nn.BatchNorm2d)(shape[0], **arguments)
    if name not in ("Linear", "Conv2d"):
        return getattr(nn, name)(**arguments)
    rest = dict(arguments)
    outputs, glorot = rest.pop("outputs"), rest.pop("glorot")
    if not glorot:
        return getattr(nn, name)(shape[0], outputs, **rest)
    layer = nn.utils.skip_init(getattr(nn, name), shape[0], outputs, **rest)
    nn.init.xavier_uniform_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


def loss_of(loss: str, outputs: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    if loss == "classes":
        return nn.functional.cross_entropy(outputs, targets.long())
    function = nn.functional.mse_loss if loss == "squared" else nn.functional.binary_cross_entropy_with_logits
    return function(outputs[:, 0], targets)


def record(name: str, given: dict[str, Any]) -> dict[str, Any]:
    case = {"name": name, "input": FLAT, "loss": "classes", "batch_size": 5, "optimizer": sgd(), **given}
    # The same rows as the tests' `examples`. Half of the pixels are black.
    torch.manual_seed(7)
    x = torch.empty(ROWS, *case["input"]).uniform_(-255, 255).clamp(min=0).floor() / 255
    y = (torch.arange(ROWS) * 7 % (3 if case["loss"] == "classes" else 2)).float()

    torch.manual_seed(SEED)
    model, shapes = nn.Sequential(), [case["input"]]
    for layer in case["layers"]:
        model.append(make(*layer, shapes[-1]))
        shapes.append(list(model.eval()(x).shape[1:]))
    optimizer = getattr(torch.optim, case["optimizer"][0])(model.parameters(), **case["optimizer"][1])
    needs_two_rows = any(isinstance(layer, nn.BatchNorm1d) for layer in model)

    losses = []
    model.train()
    for _ in range(EPOCHS):
        order = (
            torch.randperm(TRAINING_ROWS)
            if case["batch_size"] < TRAINING_ROWS
            else torch.arange(TRAINING_ROWS)
        )
        batches = [rows for rows in order.split(case["batch_size"]) if len(rows) > 1 or not needs_two_rows]
        total = 0.0
        for rows in batches:
            optimizer.zero_grad()
            loss = loss_of(case["loss"], model(x[rows]), y[rows])
            loss.backward()
            optimizer.step()
            total += loss.item() * len(rows)
        losses.append(total / sum(map(len, batches)))

    outputs = model.eval()(x)
    losses.append(loss_of(case["loss"], outputs, y).item())
    numbers = {"losses": losses, "outputs": outputs.flatten().tolist()}
    return {**case, "shapes": shapes, **{key: [round(one, 7) for one in all] for key, all in numbers.items()}}


if __name__ == "__main__":
    lines = [json.dumps(record(name, case), separators=(",", ":")) + "\n" for name, case in CASES.items()]
    Path(__file__).with_name("pytorch.jsonl").write_text("".join(lines))
