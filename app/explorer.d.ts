// The types that the page's JSDoc may name without an import. api.d.ts is made from openapi.yaml by `npm run types`.

import type { ComponentChildren } from "preact";
import type { components, paths } from "./api.js";

type Verb = "get" | "post" | "put" | "delete";
type Present<Part> = [NonNullable<Part>] extends [never] ? unknown : NonNullable<Part>;
type Json<Message> = Message extends { content: { "application/json": infer Content } } ? Content : never;
type OrNull<Query> = { [Name in keyof Query]: Query[Name] | null };

declare global {
  type Api<Name extends keyof components["schemas"]> = components["schemas"][Name];
  type Graph = Api<"Graph">;
  type Job = Api<"Job">;
  /** A succeeded job whose summary is of one kind. */
  type JobWith<Summary> = Omit<Job, "summary"> & { summary: Summary };
  type Children = ComponentChildren;

  type Route<V extends Verb> = { [R in keyof paths]: paths[R][V] extends object ? R : never }[keyof paths];
  /** Those of the path and of the query, together. */
  type ParametersOf<R extends keyof paths, V extends Verb> = paths[R][V] extends {
    parameters: { path?: infer Path; query?: infer Query };
  }
    ? Present<Path> & OrNull<Present<Query>>
    : never;
  type BodyOf<R extends keyof paths, V extends Verb> = paths[R][V] extends { requestBody?: infer Body }
    ? Partial<Json<Body>>
    : never;
  type ReplyOf<R extends keyof paths, V extends Verb> = paths[R][V] extends { responses: infer Replies }
    ? Json<Replies[keyof Replies & (200 | 201 | 202)]>
    : never;

  /** A request as plain data, which can be sent, compared and shown. `reply` only carries the type. */
  interface Call<Reply = unknown> {
    method: string;
    address: string;
    body?: object;
    headers?: Record<string, string>;
    reply?: Reply;
  }

  /** What the shell gives to the views of a graph that is ready. */
  interface ViewProps {
    graph: Graph;
    /** The chosen run, if it has succeeded. */
    job: Job | undefined;
    /** The graph's runs, newest first, of any status. */
    jobs: Job[];
    /** Starts a job on this graph, and leaves the chosen run as it is. */
    start: (params: Record<string, unknown>) => Promise<Job>;
  }
}
