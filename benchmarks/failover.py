"""Deploys examples/ray-serve.yaml on a Ray cluster of its own, and kills one of the two replicas under load.

python benchmarks/failover.py TEXT...
"""

import os
import secrets
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
import platformdirs
import psutil
import yaml
from huggingface_hub.constants import HF_HUB_CACHE
from writers import KNOWN_ERROR, Writer, sentences_of

WRITERS, TRIES, REQUESTS_IN_A_STAGE = 10, 5, 50
CONFIG = yaml.safe_load((Path(__file__).parents[1] / "examples/ray-serve.yaml").read_text())
TOKEN = secrets.token_urlsafe()


def keep_ray_local(home):
    """Even with its statistics off, Ray asks the clouds' metadata services where it is, unless it finds this file."""
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    os.environ.update(
        XDG_CACHE_HOME=str(platformdirs.user_cache_path()),
        HF_HUB_CACHE=HF_HUB_CACHE,
        HOME=str(home),
        KORREKTUR_TOKEN=TOKEN,
        RAY_USAGE_STATS_ENABLED="0",
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",  # on any system, this binds it to loopback
    )


def deploy(home):
    """Gives a function that lists the processes of the replicas that are running."""
    import ray
    from ray import serve
    from ray.serve.context import _get_global_client
    from ray.serve.schema import ServeDeploySchema

    ray.init("local", num_cpus=2, num_gpus=0, include_dashboard=False, _temp_dir=str(home / "ray"))
    serve.start(http_options=CONFIG["http_options"])
    _get_global_client().deploy_apps(ServeDeploySchema(**CONFIG))  # as `serve deploy` does, through the dashboard

    def replicas():
        application = _get_global_client().get_serve_details()["applications"]["korrektur"]
        assert application["status"] != "DEPLOY_FAILED", application["message"]
        own = application["deployments"].get("korrektur", {}).get("replicas", [])
        return [it["pid"] for it in own if it["state"] == "RUNNING"]

    return replicas


def write(writer, tally, is_over):
    url = "http://{host}:{port}".format(**CONFIG["http_options"])
    with httpx2.Client(base_url=url, timeout=600, trust_env=False) as client:
        while not is_over.is_set():
            request = writer.next_request()
            for _ in range(TRIES):
                if (response := client.post(f"/key/{TOKEN}/v2/check", data=request)).status_code == 200:
                    tally.append("answered" if writer.is_own(request, response.json()) else "wrong")
                    break
                tally.append(f"tried again after {response.status_code}")
                time.sleep(1)
            else:
                tally.append("lost")


def wait_until(condition):
    while not condition():
        time.sleep(1)


def main(home):
    sentences, tally, is_over = sentences_of(sys.argv[1:]), [], threading.Event()
    replicas = deploy(home)
    wait_until(lambda: len(replicas()) == 2)
    with ThreadPoolExecutor(WRITERS) as pool:
        writing = [pool.submit(write, Writer(sentences, "en"), tally, is_over) for _ in range(WRITERS)]

        def go_on():
            goal = len(tally) + REQUESTS_IN_A_STAGE
            wait_until(lambda: len(tally) >= goal or any(it.done() for it in writing))

        try:
            go_on()
            psutil.Process(killed := replicas()[0]).kill()
            go_on()
        finally:
            is_over.set()
    for it in writing:
        it.result()
    wait_until(lambda: len({*replicas()} - {killed}) == 2)
    logs = (it.read_bytes() for it in (home / "ray/session_latest/logs").rglob("*") if it.is_file())
    leaks = sum(TOKEN.encode() in it or KNOWN_ERROR["en"][1].encode() in it for it in logs)
    print(f"{dict(Counter(tally))}. Ray started a new replica. Logs with the text or the token: {leaks}")
    return bool({"lost", "wrong"} & set(tally) or leaks)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        keep_ray_local(Path(folder))
        sys.exit(main(Path(folder)))
