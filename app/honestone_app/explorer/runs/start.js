// Starting jobs. Each is whole in itself, so none waits in the browser for another to end.

import { POST } from "../core/api.js";
import { isUnfinished } from "../core/jobs.js";
import { sendOnce } from "../core/once.js";
import { go } from "../core/place.js";

/** @import { Catalogue } from "../shell/catalogue.js" */
/** @typedef {Record<string, unknown>} Params */
/** @typedef {(params: Params, occasion?: string) => Promise<Job>} Start */
/** @typedef {{graph: Graph, jobs: Job[], start: Start, catalogue: Catalogue}} RunsProps */

/** These keep no vectors, so their map and their "most alike" come from an embed job. */
const COLOUR_A_MAP = ["roles", "classify", "anomalies"];
const MAX_EDGES_EMBEDDED_UNASKED = 1e6;

/** @param {string} graph @param {Params} params */
export const jobCall = (graph, params) => POST("/jobs", { graph, ...params });

/** @param {string} graph @param {Params} params @param {string} [occasion] */
export const startJob = (graph, params, occasion) => sendOnce(jobCall(graph, params), occasion);

/** Starts a job and shows it. A graph with no embedding gets one too, if that is cheap and the job has a use for it.
 * @param {RunsProps} props @param {Params} params */
export async function startAndShow({ graph, jobs, start }, params) {
  const job = await start(params);
  const hasEmbedding = jobs.some((own) => own.kind === "embed" && (own.status === "succeeded" || isUnfinished(own)));
  if (COLOUR_A_MAP.includes(job.kind) && !hasEmbedding && (graph.edges ?? 0) <= MAX_EDGES_EMBEDDED_UNASKED) {
    await start({ kind: "embed" }).catch(() => {}); // the map then offers a button for it
  }
  go({ graph: graph.id, job: job.id, form: null });
}

/** @type {Record<string, string>} */
const VERBS = {
  stitch: "Stitch sessions",
  roles: "Find roles",
  classify: "Classify",
  anomalies: "Find anomalies",
  links: "Predict links",
  embed: "Embed",
  motifs: "Count motifs",
};

/** @param {string} kind */
export const verbOf = (kind) => VERBS[kind] ?? kind;

/** The kinds that suit a graph with no option at all, the likeliest first. @param {Graph} graph */
export function kindsFor({ sessions, labelled_nodes }) {
  if (sessions !== null) return ["stitch"];
  return Object.keys(VERBS).filter((kind) => kind !== "stitch" && (kind !== "classify" || labelled_nodes));
}
