"""Cluster an embedding into roles, and say what each one is."""

from honestone.tasks.kind import Kind
from honestone.tasks.roles.options import RolesOptions
from honestone.tasks.roles.summary import RolesSummary

KIND = Kind(
    name="roles",
    about="Sort the nodes into roles, and describe each role by its motifs.",
    task="honestone.tasks.roles.task.RolesTask",
    inference="honestone.tasks.roles.inference.RolesInference",
    options=RolesOptions,
    summaries=(RolesSummary,),
    tables=("roles", "moves", "memberships"),
    inputs=("model", "embedding"),
    default_method="hone-role",
)
