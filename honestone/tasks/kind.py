"""How a kind of job is declared, and the rules for its parameters that the service, library and commands share."""

from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from honestone.data.summary import Summary
from honestone.embeddings.options import METHODS, Method, MethodOptions
from honestone.errors import OptionError
from honestone.options import Options

if TYPE_CHECKING:
    from honestone.tasks.inference import Inference
    from honestone.tasks.task import Task

# What a job may be given beside its graph and options: an earlier result in one of three parts, labels, or some ids.
Input: TypeAlias = Literal["model", "embedding", "previous", "labels", "like", "forget"]
# Parameters as users give them, in one flat namespace: the kind's options, `method`, and that method's options.
Params: TypeAlias = Mapping[str, Any]

# The paper's protocol gives no tables or model, so the estimators and the commands do not offer it.
SERVICE_ONLY = {"protocol"}


class ParsedParams(NamedTuple):
    options: Options
    method: MethodOptions

    def flat(self) -> Params:
        """Every parameter as JSON, with the defaults filled in."""
        return self.options.model_dump(mode="json") | self.method.model_dump(mode="json")


@dataclass(frozen=True, kw_only=True)
class Kind:
    name: str  # the job's `kind`, and the command
    about: str  # one sentence, for `--help` and `openapi.yaml`
    task: str  # the dotted name of its `Task`, which is imported only when it is needed
    inference: str | None = None  # likewise its `Inference`, if it can answer for a new node
    options: type[Options] = Options
    summaries: tuple[type[Summary], ...]  # each type of summary that it can give
    tables: tuple[str, ...]  # the main one first
    inputs: tuple[Input, ...] = ()
    default_method: Method | None = None  # None if it uses no embedding
    embedding_switch: str | None = None  # the option that turns its embedding on, if that is off by default
    per_run: tuple[str, ...] = ()  # the options that a job may change when it applies a model
    reads_features: bool = False  # even though it has no `default_method`
    reads_log: bool = False  # a web log, and not any graph
    needs_output: bool = False  # its command's report shows too little to be worth a run that saves nothing

    @property
    def task_type(self) -> "type[Task]":
        return resolve_name(self.task)  # type: ignore[no-any-return]

    @property
    def inference_type(self) -> "type[Inference] | None":
        return resolve_name(self.inference) if self.inference else None

    def method_in(self, params: Params) -> Any:
        """The name of the embedding method, which is not checked yet."""
        repeats_hone_paper = params.get("protocol") == "paper"
        return params.get("method", "hone" if repeats_hone_paper else self.default_method or "hone-role")

    def parse(self, params: Params) -> ParsedParams:
        """Each half's `model_fields_set` says which of its parameters were given."""
        method_type = METHODS[self.method_in(params)]
        if unknown := sorted(params.keys() - {*self.options.model_fields, *method_type.model_fields}):
            raise OptionError(f"`{unknown[0]}` is not an option of `method` {self.method_in(params)}.")
        if self.embedding_switch and params.keys() & method_type.model_fields.keys() - {"seed"}:
            params = {self.embedding_switch: True, **params}
        return ParsedParams(
            self.options(**{name: value for name, value in params.items() if name in self.options.model_fields}),
            method_type(**{name: value for name, value in params.items() if name in method_type.model_fields}),
        )

    def inherit(self, fitted: Params, given: Params) -> Params:
        """The parameters of a job that applies a model: those of the job that fitted it, less any `per_run` changes."""
        for name in sorted(given.keys() - set(self.per_run)):
            if given[name] != fitted.get(name):
                raise OptionError(f"`{name}` is fixed by the model, at {fitted.get(name)!r}. Leave it out.")
        return {**fitted, **given}
