"""A Ray cluster on this machine, which lasts until its input closes: cluster.py FOLDER GPUS

Prints its address, then answers each line of input. The environment in ray.ts keeps it on loopback.
"""

import os
import signal
import sys
import time

import ray

# isort: split
import psutil  # Ray brings its own copy.


def wait_for(find):
    deadline = time.monotonic() + 240
    while not (found := find()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return found


def worker_in_a_round():
    """Only among this process's own descendants. A worker's title names the task that it is running."""
    for process in psutil.Process().children(recursive=True):
        try:
            if " ".join(process.cmdline()).startswith("ray::run_fold"):
                return process.pid
        except psutil.NoSuchProcess:
            continue
    return None


def kill_a_worker():
    pid = wait_for(worker_in_a_round)
    if pid:
        os.kill(pid, signal.SIGKILL)
    return bool(pid)


def see_the_gpu_taken():
    return wait_for(lambda: "GPU" not in ray.available_resources())


folder, gpus = sys.argv[1:]
cluster = ray.init(
    address="local",
    num_cpus=2,
    num_gpus=int(gpus),
    object_store_memory=100 << 20,
    include_dashboard=False,
    log_to_driver=False,
    _node_ip_address="127.0.0.1",
    _temp_dir=folder,
)
try:
    print(cluster.address_info["gcs_address"], flush=True)
    for line in sys.stdin:
        print({"kill": kill_a_worker, "gpu": see_the_gpu_taken}[line.strip()](), flush=True)
finally:
    ray.shutdown()
