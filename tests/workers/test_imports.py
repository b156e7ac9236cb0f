"""Imports in real processes. While the store that they read is frozen, they cannot end before they are harmed."""

from tests.support.servers import eventually, kill


def test_an_import_outlives_its_worker_and_not_its_graph(deploy, object_store):
    url = object_store.new_url()
    object_store.put(f"{url}/edges.csv", b"source,target\na,b\nb,c\n")
    service = deploy(import_prefixes=url, lost_after_seconds=2)
    api = service.api

    def start_import():
        graph = api.call("POST", "/graphs", json={"uri": url}, headers={"Prefer": "respond-async"})["id"]
        eventually(lambda: api.get(f"/graphs/{graph}")["progress"]["stage"] == "fetching")
        [process] = service.job_processes()
        return graph, process

    with object_store.frozen():
        deleted, process = start_import()
        api.call("DELETE", f"/graphs/{deleted}")
        eventually(lambda: not process.is_running())
        graph, process = start_import()
        kill(process.parent())

    assert api.get(f"/graphs/{graph}", wait=240)["edges"] == 2
    assert [folder.name for folder in service.data.glob("graphs/*/")] == [graph]
    eventually(lambda: not list(service.data.glob("imports/*")))
