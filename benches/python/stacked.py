"""PyTorch's fastest form on a GPU: the folds stacked, and a whole step replayed as a CUDA graph."""

import time

import torch

# Capturing needs the optimizer's state to exist, and the libraries to have started.
EAGER_STEPS = 3


def pace(work: dict, device: str, seconds: float) -> dict:
    """As `pace` in page/work.ts. Without CUDA there is no graph, which is only of use for checking the loss."""
    x = torch.tensor(work["pixels"], device=device) / 255
    y = torch.tensor(work["labels"], device=device)
    batches = torch.tensor(work["batches"], device=device).transpose(0, 1).contiguous()
    folds, on_cuda = batches.shape[1], device == "cuda"
    weights = [
        torch.tensor(values, device=device).view(-1, work["widths"][at // 2 + 1]).repeat(folds, 1, 1)
        for at, values in enumerate(work["weights"])
    ]
    adam = torch.optim.Adam(
        [part.requires_grad_() for part in weights], work["rate"], fused=True, capturable=on_cuda
    )
    rows, graph = batches[0].clone(), None

    def mean_loss(rows: torch.Tensor) -> torch.Tensor:
        values = x[rows]
        for at in range(0, len(weights), 2):
            values = torch.baddbmm(weights[at + 1], values.relu() if at else values, weights[at])
        return torch.nn.functional.cross_entropy(values.flatten(0, 1), y[rows].flatten())

    def step() -> None:
        adam.zero_grad()
        (folds * mean_loss(rows)).backward()
        adam.step()

    def epoch() -> None:
        nonlocal graph
        for number, batch in enumerate(batches):
            rows.copy_(batch)
            if on_cuda and graph is None and number == EAGER_STEPS:
                graph = torch.cuda.CUDAGraph()
                with torch.cuda.graph(graph):
                    step()
            (step if graph is None else graph.replay)()
        weights[-1].detach().cpu()

    began = time.perf_counter()
    epoch()
    first = time.perf_counter() - began
    with torch.no_grad():
        loss = mean_loss(torch.tensor(work["validation"], device=device)).item()

    epochs, began = 0, time.perf_counter()
    while epochs == 0 or time.perf_counter() - began < seconds:
        epoch()
        epochs += 1
    each = (time.perf_counter() - began) / (epochs * len(batches) * folds)
    return {"loss": loss, "firstEpochMilliseconds": 1000 * first, "foldStepMilliseconds": 1000 * each}
