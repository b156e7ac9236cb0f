"""Run a kind of job in this process, with parameters as a request has them."""

from honestone.tasks import KINDS


def task_of(kind, graph, model=None, like=None, **params):
    options, method = KINDS[kind].parse(params)
    return KINDS[kind].task_type(graph=graph, options=options, method=method, model=model, like=like)


def run_job(kind, graph, **params):
    task = task_of(kind, graph, **params)
    task.check()
    return task.run()
