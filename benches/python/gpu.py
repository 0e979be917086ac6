"""Times foldlab and its peers on a GPU, and prints Markdown.

`./build.sh bench gpu` prepares benches/out. Copy that folder to any machine with Python and a Chromium, and run
this script there. PyTorch takes part if it is installed and finds CUDA.
"""

import argparse
import contextlib
import importlib.util
import json
import os
import platform
import queue
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

FOLDER = Path(__file__).resolve().parent
FOLDS = 5
WARM_RUNS = 3
PHASES = ("plan", "download", "start", "train", "report")
JAX, PYTORCH = "jax-js, folds stacked", "PyTorch, CUDA graph, folds stacked"
# Times the peer's speed for each fold-step, and milliseconds from Run to report on an H100.
TARGETS = {JAX: 20, PYTORCH: 2, "cold": 2000, "warm": 1000}
# Many steps on different hardware amplify rounding.
LOSS_TOLERANCE = 0.003

FLAGS = "--headless --enable-unsafe-webgpu --no-first-run --disable-background-networking --disable-quic"
FLAGS += " --disable-component-update --disable-sync --disable-dev-shm-usage"
SOFTWARE = "--use-webgpu-adapter=swiftshader"
VULKAN = (
    "--enable-gpu --use-angle=vulkan --enable-features=Vulkan --disable-vulkan-surface --ignore-gpu-blocklist"
)

answers: queue.Queue[dict] = queue.Queue()


class Handler(SimpleHTTPRequestHandler):
    def do_POST(self) -> None:
        answer = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()
        answers.put(answer)

    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def browser_at(url: str, options: argparse.Namespace) -> Iterator[None]:
    """A fresh profile, so that no shader is cached."""
    adapter = SOFTWARE if options.software else VULKAN if sys.platform == "linux" else "--enable-gpu"
    flags = f"{FLAGS} {adapter}".split() + (["--no-sandbox"] if os.getuid() == 0 else [])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = subprocess.Popen(
            [options.browser, *flags, f"--user-data-dir={profile}", url],
            env=os.environ | {"__GL_SHADER_DISK_CACHE": "0", "MESA_SHADER_CACHE_DISABLE": "true"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            yield
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()


def ask(port: int, options: argparse.Namespace, *question: object) -> dict | list | None:
    """Calls one of the measures of page/main.ts."""
    with browser_at(f"http://127.0.0.1:{port}/page/index.html?ask={quote(json.dumps(question))}", options):
        try:
            answer = answers.get(timeout=options.timeout)
        except queue.Empty:
            answer = {"error": f"The page did not answer within {options.timeout} s."}
    if "error" in answer:
        raise RuntimeError(answer["error"])
    if question[0] != "adapter" and not options.software and not is_hardware(answer["adapter"]):
        raise RuntimeError("The browser fell back on a software adapter.")
    return answer["value"]


def is_hardware(adapter: dict | None) -> bool:
    return adapter is not None and not adapter["isSoftware"]


def pytorch(seconds: float, is_real: bool) -> dict | None:
    if not importlib.util.find_spec("torch"):
        return None
    import torch
    from stacked import pace

    if is_real and not torch.cuda.is_available():
        return None
    where = torch.cuda.get_device_name() if is_real else "the CPU, with no graph"
    print(f"PyTorch {torch.__version__} ran on {where}.\n")
    return pace(json.loads((FOLDER / "work.json").read_text()), "cuda" if is_real else "cpu", seconds)


def table(columns: list[str], rows: list[list[str]]) -> None:
    print(*(f"| {' | '.join(cells)} |" for cells in (columns, ["---"] * len(columns), *rows)), "", sep="\n")


def figure(value: float, is_real: bool, unit: str = "") -> str:
    return f"{float(f'{value:.3g}'):,g}{unit}" if is_real else "withheld"


def verdict(target: str, is_met: bool, is_real: bool) -> str:
    return f"{target}, {'met' if is_met else '**missed**'}" if is_real else target


def report(options: argparse.Namespace, port: int) -> list[str]:
    """Gives what failed."""
    plan, measure = json.loads((FOLDER / "plan.json").read_text()), partial(ask, port, options)
    adapter = measure("adapter")
    is_real = is_hardware(adapter) and not options.software
    print("## GPU\n")
    if not is_real and not options.software:
        print(
            "Not measured: the browser found no GPU. On a machine with one, run `python3 gpu.py` in benches/out.\n"
        )
        return []
    print(f"{adapter['name']}; {platform.platform()}; {adapter['browser']}; {plan['versions']}.\n")
    if not is_real:
        print("**A software adapter is no GPU: the losses are checked, and the times withheld.**\n")
    if plan["isToy"]:
        print("**The folder was prepared with --quick, at toy sizes.**\n")

    (on_cpu,) = measure("timeRuns", [plan["check"]], "cpu")
    wanted = statistics.mean(on_cpu["scores"])
    cold, *warm, check = measure("timeRuns", [plan["whole"]] * (1 + WARM_RUNS) + [plan["check"]], "gpu")
    runs = {"cold": cold, "warm": sorted(warm, key=lambda run: run["milliseconds"])[WARM_RUNS // 2]}
    rows = []
    for name, run in runs.items():
        # The targets are for data that has been downloaded.
        total = run["milliseconds"] - run["phases"].get("download", 0)
        times = [figure(value, is_real) for value in (total, *(run["phases"].get(p, 0) for p in PHASES))]
        target = verdict(f"{TARGETS[name]:,} ms on an H100", total < TARGETS[name], is_real)
        rows.append([name, *times, f"{statistics.mean(run['scores']):.4f}", target])
    print(
        'mnist.py, in ms. "download" includes compiling the WebAssembly; "start" lasts until the first progress.\n'
    )
    table(["run", "Run to report, less download", *PHASES, "accuracy", "target"], rows)

    ours = runs["warm"]["milliseconds"] / runs["warm"]["foldSteps"]
    contenders = {
        "foldlab": lambda: {"loss": statistics.mean(check["scores"]), "foldStepMilliseconds": ours},
        JAX: partial(measure, "peer", "jax-js", "webgpu", FOLDS, plan["seconds"]),
        "TensorFlow.js, folds stacked": partial(
            measure, "peer", "TensorFlow.js", "webgpu", FOLDS, plan["seconds"]
        ),
        PYTORCH: partial(pytorch, plan["seconds"], is_real),
    }
    rows, failures = [], []
    for name, contend in contenders.items():
        try:
            pace = contend()
        except RuntimeError as error:
            failures.append(f"{name}: {error}")
            continue
        if pace is None:
            rows.append([name, "not run: it needs PyTorch and CUDA", "", "", "", ""])
        elif not abs(pace["loss"] - wanted) < LOSS_TOLERANCE:
            failures.append(f"{name}: its loss is {pace['loss']}, and foldlab's on the CPU is {wanted}")
        else:
            each, first = pace["foldStepMilliseconds"], pace.get("firstEpochMilliseconds")
            target = (
                verdict(f"{TARGETS[name]}x", each / ours >= TARGETS[name], is_real) if name in TARGETS else ""
            )
            times = [
                figure(each, is_real),
                figure(each / ours, is_real, "x"),
                figure(first, is_real) if first else "",
            ]
            rows.append([name, *times, f"{pace['loss']:.4f}", target])
    print(
        "foldlab's time is the whole warm run above. The others' is their training steps alone. The loss is"
    )
    print(
        f"after one epoch from the same first weights and batches, where foldlab's CPU reaches {wanted:.4f}.\n"
    )
    table(["library", "ms per fold-step", "time against foldlab", "cold epoch, ms", "loss", "target"], rows)
    return failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", default="chromium", help="Chromium, or a script that starts it")
    parser.add_argument("--software", action="store_true", help="check the losses on the software adapter")
    parser.add_argument("--timeout", type=int, default=180, help="seconds to wait for each page")
    options = parser.parse_args()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=FOLDER))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    if failures := report(options, server.server_port):
        sys.exit("\n".join(f"FAILED {failure}" for failure in failures))


if __name__ == "__main__":
    main()
