"""Throughput, latency, CPU time and memory of the HTTP service under simulated writers.

python benchmarks/load.py TEXT... [--language nb] [--writers 1 10 50] [--seconds 60] [--pause 0] [-- SERVE OPTIONS]
"""

import argparse
import asyncio
import random
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx2
import psutil
from writers import Writer, sentences_of

SECONDS_BETWEEN_SAMPLES = 30
WARMING_REQUESTS = 10


@contextmanager
def serving(options):
    """All the writers have one address, so its rate is not limited."""
    command = [sys.executable, "-m", "korrektur", "serve", "--http", "0", "--max-requests-per-minute", "1000000"]
    with subprocess.Popen([*command, *options], stderr=subprocess.PIPE, text=True) as process:
        try:
            announcement = next((line for line in process.stderr if line.startswith("Korrektur serves")), None)
            yield (announcement or sys.exit("The service did not start.")).split()[2], psutil.Process(process.pid)
        finally:
            process.kill()


async def ask(client, writer):
    """Gives the seconds that it took, and whether the answer was the writer's own."""
    request, started = writer.next_request(), time.monotonic()
    response = await client.post("/v2/check", data=request)
    return time.monotonic() - started, response.status_code == 200 and writer.is_own(request, response.json())


async def measure(client, process, writers, seconds, pause):
    results, megabytes = [], []
    started, cpu = time.monotonic(), sum(process.cpu_times()[:2])

    async def write(writer):
        await asyncio.sleep(random.uniform(0, pause))
        while time.monotonic() < started + seconds:
            results.append(await ask(client, writer))
            await asyncio.sleep(min(random.uniform(0, 2 * pause), started + seconds - time.monotonic()))

    writing = asyncio.gather(*map(write, writers))
    while not writing.done():
        await asyncio.wait([writing], timeout=SECONDS_BETWEEN_SAMPLES)
        megabytes.append(round(process.memory_info().rss / 1e6))
    await writing
    times, wrong = [it for it, _ in results], sum(not is_own for _, is_own in results)
    print(
        f"| {len(writers)} | {len(times)} | {len(times) / (time.monotonic() - started):.1f} "
        f"| {statistics.median(times):.2f} s | {statistics.quantiles(times, n=20, method='inclusive')[-1]:.2f} s "
        f"| {(sum(process.cpu_times()[:2]) - cpu) / len(times):.3f} s | {wrong} | {' '.join(map(str, megabytes))} |",
        flush=True,
    )
    return wrong


async def main(arguments, options):
    sentences = sentences_of(arguments.texts)
    with serving(options) as (url, process):
        limits = httpx2.Limits(max_connections=None, max_keepalive_connections=0)
        async with httpx2.AsyncClient(base_url=url, timeout=600, trust_env=False, limits=limits) as client:
            for _ in range(WARMING_REQUESTS):
                await ask(client, Writer(sentences, arguments.language))
            print(
                "| Writers | Requests | A second | Median | 95th percentile | CPU a request | Wrong or refused "
                f"| MB, every {SECONDS_BETWEEN_SAMPLES} s |\n{'|---' * 8}|"
            )
            groups = ([Writer(sentences, arguments.language) for _ in range(count)] for count in arguments.writers)
            return any([await measure(client, process, it, arguments.seconds, arguments.pause) for it in groups])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", help="Prose, perhaps gzipped. Of a table, the first column is read.")
    parser.add_argument("--language", default="en")
    parser.add_argument("--writers", type=int, nargs="+", default=[1, 10, 50])
    parser.add_argument("--seconds", type=float, default=60, help="For each number of writers.")
    parser.add_argument("--pause", type=float, default=0, help="A writer's mean seconds from an answer to a request.")
    own = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    random.seed(0)
    sys.exit(asyncio.run(main(parser.parse_args(sys.argv[1:own]), sys.argv[own + 1 :])))
