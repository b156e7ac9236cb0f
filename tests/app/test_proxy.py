"""The service behind nginx, with TLS, a path prefix and keys; and what proxies and probes expect of HTTP."""

import re
from types import SimpleNamespace
from urllib.parse import urljoin

import httpx
import pytest

from honestone_client import Client
from tests.support.client import refusal
from tests.support.in_process import InProcessService
from tests.support.nginx import nginx_before

KEY = "full-secret-3f9a"
WITH_KEY = {"Authorization": f"Bearer {KEY}"}
EDGES = [["hub", "a/b"], ["hub", "50% ?"], ["hub", "c"]]


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with InProcessService(tmp_path_factory.mktemp("proxied"), api_keys=f"ann:{KEY},viewer:looks:read") as service:
        service.api.http.headers.update(WITH_KEY)
        yield service


@pytest.fixture(scope="module")
def job(api):
    return api.run(api.graph(EDGES), dimensions=2)


@pytest.fixture(scope="module")
def proxy(api):
    with (
        nginx_before(api.address) as (address, tls),
        httpx.Client(base_url=address, verify=tls, trust_env=False) as http,
    ):
        yield SimpleNamespace(address=address, tls=tls, http=http)


def test_addresses_in_replies_lead_back_through_the_proxy(proxy):
    def follow(address, **query):
        assert address.startswith("/honestone/")
        return proxy.http.get(urljoin(proxy.address, address), params=query, headers=WITH_KEY).raise_for_status()

    uploaded = proxy.http.post("/graphs", json={"edges": EDGES}, headers=WITH_KEY)
    graph = follow(uploaded.headers["location"]).json()["id"]
    submitted = proxy.http.post("/jobs", json={"graph": graph, "dimensions": 1}, headers=WITH_KEY)
    _, csv, *_ = follow(submitted.headers["location"], wait=60).json()["files"]["embeddings"]
    assert follow(csv).text.splitlines()[0] == '"node","vector_0"'
    assert proxy.http.get("/jobs/", headers=WITH_KEY).headers["location"] == f"{proxy.address}/jobs"
    assert proxy.http.put(f"/graphs/{graph}", headers=WITH_KEY).headers["allow"] == "DELETE, GET, HEAD"


def test_keys_count_as_they_do_without_the_proxy(proxy, job):
    reader = {"X-API-Key": "looks"}
    assert proxy.http.head("/health").status_code == 200
    refusal(proxy.http.get("/graphs"), 401)
    refusal(proxy.http.delete(f"/jobs/{job}", headers=reader), 403)
    assert proxy.http.post("/embeddings/lookup", json={"job": job, "nodes": ["z"]}, headers=reader).is_success


def test_the_python_client(proxy, tmp_path):
    (tmp_path / "edges.csv").write_text("source,target\n" + "hub,a/b\nhub,50% ?\n" * 100_000)  # past nginx's own limit
    with Client(proxy.address, KEY, verify=proxy.tls, trust_env=False) as client:
        job = client.run(client.upload(tmp_path / "edges.csv"))
        assert client.about("neighbours", "a/b", job, k=1)["neighbours"][0]["node"] == "50% ?"
        assert client.about("neighbours", "50% ?", job, k=1)["neighbours"][0]["node"] == "a/b"
        assert client.table(job)["node"].tolist() == ["50% ?", "a/b", "hub"]


def test_swagger_ui_finds_its_files_and_the_routes(proxy):
    addresses = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", proxy.http.get("/docs").text)
    replies = {address.rpartition("/")[2]: proxy.http.get(urljoin(proxy.address, address)) for address in addresses}
    assert {reply.status_code for reply in replies.values()} == {200}
    assert "swagger-ui-bundle.js" in replies
    assert replies["openapi.json"].json()["servers"] == [{"url": "/honestone"}]


def test_the_explorer_downloads_a_table(proxy, browser, job):
    with browser.new_context(ignore_https_errors=True) as context:
        page = context.new_page()
        page.goto(proxy.address)
        page.get_by_label("API key").fill(KEY)
        page.get_by_role("button", name="Use key").click()
        page.get_by_role("button", name="Download").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="embeddings.csv").click()
        assert '"hub"' in download.value.path().read_text()


@pytest.mark.parametrize("prefix", ["//other.example", "/a/../b", "/<script>", "https://other.example", "/"])
def test_a_prefix_that_is_no_plain_path_is_ignored(api, job, prefix):
    files = api.http.get(f"/jobs/{job}", headers={"X-Forwarded-Prefix": prefix}).json()["files"]
    assert files["embeddings"][0] == f"/jobs/{job}/files/embeddings.parquet"


@pytest.mark.parametrize("prefix", ["/explorer", "/graphs"])
def test_a_prefix_may_be_named_like_a_route_and_opens_nothing(api, prefix):
    assert api.http.get("/graphs", headers={"X-Forwarded-Prefix": prefix}).status_code == 200
    refusal(api.http.get("/graphs", headers={"X-Forwarded-Prefix": prefix, "Authorization": ""}), 401)


def test_head_gives_the_headers_of_get(api, job):
    for path in ("/", "/health", "/graphs", "/absent", f"/embeddings/c?job={job}", f"/jobs/{job}/files/embeddings.csv"):
        head, get = api.http.head(path), api.http.get(path)
        assert (head.status_code, head.content) == (get.status_code, b"")
        for header in ("content-type", "content-length", "content-disposition"):
            assert head.headers.get(header) == get.headers.get(header)


@pytest.mark.parametrize(
    ("path", "allowed"),
    [
        ("/graphs", "GET, HEAD, POST"),
        ("/aliases/any", "DELETE, GET, HEAD, PUT"),
        ("/jobs/any/cancel", "POST"),
        ("/explorer/shell/main.js", "GET, HEAD"),
    ],
)
def test_allow_lists_every_method(api, path, allowed):
    assert api.http.patch(path).headers["allow"] == allowed


@pytest.mark.parametrize(
    ("preferences", "status"),
    [(["wait=5", "return=minimal, Respond-Async; x"], 202), (["handling=respond-async"], 201)],
)
def test_every_prefer_header_counts(api, preferences, status):
    headers = [("Prefer", preference) for preference in preferences]
    assert api.http.post("/graphs", json={"edges": EDGES}, headers=headers).status_code == status
