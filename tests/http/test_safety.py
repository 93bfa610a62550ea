import logging
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest

from korrektur.http.log import WordlessFormatter
from support.commands import run
from support.service import TOKEN, marked

TEXT = "My sister have two cats."
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def test_it_listens_on_loopback_alone(service):
    connections = psutil.Process(service.process.pid).net_connections()
    assert [it.laddr.ip for it in connections if it.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("arguments", "token", "cause"),
    [
        (["--http", 0, "--host", "0.0.0.0"], "", "put a token in the variable KORREKTUR_TOKEN"),
        (["--http", 0], "short", "at least 16"),
        (["--http", 0, "--certificate", "absent.pem"], "", "--certificate and --key must name"),
        (["--host", "127.0.0.1"], "", "without --http"),
    ],
)
def test_it_does_not_start_unsafely(arguments, token, cause):
    result = run("serve", *arguments, env={"KORREKTUR_TOKEN": token})
    assert (result.returncode, cause in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8081"}, 200),
        ({"Host": "[::1]:8081"}, 200),
        ({"Host": "site.example"}, 403),
        ({"Host": "localhost.site.example", "Sec-Fetch-Site": "same-origin"}, 403),
        ({"Host": "site.example@localhost"}, 403),
        ({"X-Forwarded-For": "192.0.2.1"}, 403),
        ({"Host": "localhost:8081", "Origin": "http://localhost:8081"}, 200),
        ({"Host": "localhost:8081", "Origin": "http://localhost:3000"}, 403),
        ({"Origin": "https://site.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Referer": "https://site.example/page"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Origin": "moz-extension://4c0e-11", "Sec-Fetch-Site": "cross-site"}, 200),
    ],
    ids=str,
)
def test_no_web_site_can_use_it(service, headers, status):
    response = service.post(TEXT, headers=headers)
    assert response.status_code == status
    is_add_on = headers.get("Origin", "").startswith("moz")
    assert response.headers.get("Access-Control-Allow-Origin") == (headers["Origin"] if is_add_on else None)


def test_a_web_site_can_be_allowed(guarded):
    response = guarded.post(TEXT, headers={"Origin": "https://wiki.example"}, apiKey=TOKEN)
    assert (response.status_code, response.headers["Access-Control-Allow-Origin"]) == (200, "https://wiki.example")
    assert guarded.post(TEXT, headers={"Origin": "https://site.example"}, apiKey=TOKEN).status_code == 403


def test_the_token_is_a_key_a_header_or_part_of_the_address(guarded):
    client, form = guarded.client, {"language": "en", "text": TEXT}
    assert guarded.matches(TEXT, username="anyone", apiKey=TOKEN, headers={"Host": "korrektur.example"})
    assert guarded.matches(TEXT, headers=BEARER)
    assert client.post(f"/key/{TOKEN}/v2/check", data=form).json()["matches"]
    for refused in (
        guarded.post(TEXT),
        guarded.post(TEXT, apiKey="blåbær"),
        client.post("/key/wrong/v2/check", data=form),
        client.post("/korrektur/v1/sentences", json={"language": "en", "sentences": [TEXT]}),
        client.get("/korrektur/v1/service"),
        client.get("/metrics"),
    ):
        assert refused.status_code == 401
    assert [client.get(it).status_code for it in ("/health", "/v2/languages")] == [200, 200]


def test_a_text_or_a_body_that_is_too_large_gets_413(guarded):
    assert guarded.post("a" * 20_001, apiKey=TOKEN).status_code == 413
    assert guarded.post("a," * 2000, apiKey=TOKEN).status_code == 413
    chunks = (b"x" * 50_000 for _ in range(9))
    assert guarded.client.post("/v2/check", content=chunks, headers=BEARER).status_code == 413


def test_one_address_that_asks_too_often_gets_429(guarded):
    for _ in range(401):  # a minute may end meanwhile
        response = guarded.client.get("/v2/languages", headers={"X-Forwarded-For": "192.0.2.7"})
        if response.status_code != 200:
            break
    assert (response.status_code, int(response.headers["Retry-After"]) > 0) == (429, True)
    assert guarded.client.get("/v2/languages").status_code == 200


def test_a_full_queue_gets_503(guarded):
    texts = [" ".join(f"Writer {writer} have {number} cats." for number in range(30)) for writer in range(4)]
    with ThreadPoolExecutor(len(texts)) as pool:
        responses = list(pool.map(lambda text: guarded.post(text, apiKey=TOKEN), texts))
    assert {(it.status_code, "Retry-After" in it.headers) for it in responses} == {(200, False), (503, True)}
    assert guarded.matches(TEXT, apiKey=TOKEN)


def test_the_check_ends_when_its_client_hangs_up(service):
    before = service.metric("korrektur_sentences_total")
    body = "language=en&text=" + " ".join(f"We left {number} letters." for number in range(3000))
    with socket.create_connection(("127.0.0.1", urlsplit(service.url).port)) as connection:
        head = f"POST /v2/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        connection.sendall((head + body).encode())
        while not service.metric("korrektur_queue"):
            time.sleep(0.1)
        assert service.matches("They has one short text.")
        assert service.metric("korrektur_queue") == 1
    while service.metric("korrektur_queue"):
        time.sleep(0.1)
    assert service.metric("korrektur_sentences_total") - before < 3000


def test_nothing_of_the_hosts_is_used_or_shown(service):
    text = f"{TEXT} I will recieve the zorblat tomorrow."
    matches = service.matches(text, language="auto")
    assert {"have", "recieve"} <= {marked(text, it) for it in matches}
    assert "zorblatt" not in str(matches).lower()
    assert service.client.get("/korrektur/v1/service").json()["commercial"] is False
    for path in ("/v2/words", "/page/%2e%2e/app.py", "/korrektur.toml", "/docs", "/openapi.json"):
        assert service.client.get(path).status_code == 404


def test_no_text_is_logged_or_stored(service):
    service.client.get("/v2/check", params={"language": "en", "text": "We recieve a xylophone."})
    service.post(data='{"xylophone"')
    service.client.get("/xylophone")
    assert "xylophone" not in service.log + service.client.get("/metrics").text
    assert {it.name for it in (service.folder / "cache/korrektur").iterdir()} <= {"models", "no-gpu.txt"}


def test_a_failure_is_logged_without_what_it_quotes():
    word = "xylo" + "phone"
    try:
        raise KeyError(word)
    except KeyError:
        record = logging.LogRecord("korrektur", logging.ERROR, "", 0, "Without %s", (word,), sys.exc_info())
    logged = WordlessFormatter().format(record)
    assert (word in logged, "KeyError" in logged, "test_safety.py" in logged) == (False, True, True)
