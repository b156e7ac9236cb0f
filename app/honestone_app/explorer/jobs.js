// Starting jobs, and watching them.

import { get, post } from "./api.js";
import { element, link } from "./dom.js";

export const isUnfinished = ({ status }) => status === "queued" || status === "running";
export const titleOf = ({ kind, params }) => (params.method ? `${kind} (${params.method})` : kind);

export function starters(graph, started) {
  const methods = ["hone-role", "hone", "graphstone"].map((name) => element("option", {}, name));
  const method = element("select", { "aria-label": "Method" }, methods);
  const roles = element("input", { type: "number", min: 1, placeholder: "auto", "aria-label": "Number of roles" });
  const precision = element("input", { type: "number", step: 0.01, value: 0.95, "aria-label": "Least precision" });

  async function start(params) {
    const job = await post("jobs", { graph: graph.id, ...params });
    await started();
    return job;
  }

  /** Roles and classes rest on an embed job of their own, which gives the page its map and its neighbours. */
  async function onEmbedding(params) {
    const { items } = await get("jobs", { graph: graph.id, kind: "embed", status: "succeeded" });
    let embedding = items.find((job) => job.params.method === method.value) ?? (await start({ method: method.value }));
    while (isUnfinished(embedding)) embedding = await get(`jobs/${embedding.id}`, { wait: 30 });
    if (embedding.status === "succeeded") await start({ ...params, embedding: embedding.id });
  }

  const button = (text, onclick, kind) => element("button", { class: kind, onclick }, text);
  const findRoles = () => onEmbedding({ kind: "roles", roles: roles.valueAsNumber || null });
  const stitch = () => start({ kind: "stitch", min_precision: precision.valueAsNumber });
  if (graph.sessions) {
    return element("div", { class: "row" }, button("Stitch sessions", stitch, "primary"), "at a precision of", precision);
  }
  return element("div", { class: "row" }, [
    button("Find roles", findRoles, "primary"),
    button("Predict links", () => start({ kind: "links", method: method.value })),
    button("Find anomalies", () => start({ kind: "anomalies" })),
    button("Embed", () => start({ method: method.value })),
    button("Count motifs", () => start({ kind: "motifs" })),
    graph.labelled_nodes > 0 && button("Classify", () => start({ kind: "classify" })),
    ["Method", method, "Roles", roles],
  ]);
}

export function jobList(jobs, shown, show) {
  return jobs.map((job) => {
    if (!isUnfinished(job)) {
      const text = job.status === "succeeded" ? titleOf(job) : `${titleOf(job)}: ${job.status}`;
      return element("button", { "aria-current": job.id === shown?.id, onclick: () => show(job) }, text);
    }
    return element("span", { class: "row" }, [
      `${titleOf(job)}: ${job.progress?.stage ?? job.status}`,
      element("progress", { value: job.progress?.done || null }),
      link("Cancel", () => post(`jobs/${job.id}/cancel`)),
    ]);
  });
}
