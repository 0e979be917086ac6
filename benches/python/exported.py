"""Times the cross-validation in a script that foldlab exported, and nothing else in it."""

import contextlib
import io
import signal
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import torch
from work import mnist

DEFAULT_THREADS = torch.get_num_threads()
# The first optimizer sets off slow imports.
torch.optim.SGD([torch.zeros(1, requires_grad=True)]).step()


class Refit(Exception):
    """The script has reached its final training on all the rows."""


@contextlib.contextmanager
def tuned() -> Iterator[None]:
    """PyTorch's fastest form in one process."""
    fused = {name: partial(getattr(torch.optim, name), fused=True) for name in ("Adam", "AdamW", "SGD")}
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    try:
        with patch.multiple(torch.optim, **fused):
            yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(DEFAULT_THREADS)


@contextlib.contextmanager
def time_limit(milliseconds: float) -> Iterator[None]:
    """Zero is no limit."""

    def give_up(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, milliseconds / 1000)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def until_refit(function: Callable) -> Callable:
    def guarded(data, *arguments):
        rows = arguments[-1]
        if len(rows) == len(data.y):
            raise Refit
        return function(data, *arguments)

    return guarded


def cross_validate(path: str, is_tuned: bool, most_milliseconds: float) -> dict | None:
    """None if the time ran out."""
    script, scores = {"__name__": "exported"}, []
    with (
        contextlib.chdir(Path(path).parent),
        contextlib.redirect_stdout(io.StringIO()),
        tuned() if is_tuned else contextlib.nullcontext(),
    ):
        exec(Path(path).read_text(), script)  # noqa: S102
        script["fetch_openml"] = lambda *_, **__: mnist()
        data = script["load"]()
        script["load"] = lambda: data
        script["describe"] = lambda result: scores.append(result.scores)
        script |= {name: until_refit(script[name]) for name in ("fit", "search") if name in script}
        began = time.perf_counter()
        try:
            with contextlib.suppress(Refit), time_limit(most_milliseconds):
                script["main"]()
        except TimeoutError:
            return None
        milliseconds = 1000 * (time.perf_counter() - began)
    plain = [
        {name: None if np.isnan(value) else float(value) for name, value in one.items()} for one in scores
    ]
    return {"milliseconds": milliseconds, "scores": plain}
