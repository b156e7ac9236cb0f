"""A `roles` request waits a moment, in case the worker finds that the graph cannot have so many roles."""

import errno

from honestone.errors import OptionError
from honestone.tasks.roles.task import RolesTask
from tests.support.client import refusal


def test_only_a_failure_that_is_the_requests_fault_is_a_422(api, monkeypatch):
    def request_failing_with(error):
        def fit(task):
            raise error

        monkeypatch.setattr(RolesTask, "fit", fit)
        return api.try_job(graph, kind="roles", roles=5)

    graph = api.graph("a-b b-c")
    assert "roles" in refusal(api.try_job(graph, kind="roles", roles=5), 422, "invalid_input")
    assert refusal(request_failing_with(OptionError("No.")), 422, "invalid_option") == "No."
    assert api.get("/jobs", graph=graph)["items"] == []

    faults = {"disk_full": OSError(errno.ENOSPC, "Full"), "out_of_memory": MemoryError(), "unexpected": ValueError()}
    for code, error in faults.items():
        reply = request_failing_with(error)
        assert (reply.status_code, api.wait(reply.json()["id"])["error_code"]) == (202, code)
