// What a job found, how good it is beside its baselines, and its files.

import { hasKey, request } from "./api.js";
import { bullets, element, figure, link, listed, note, table, words } from "./dom.js";
import { dot, motif, walk } from "./drawings.js";
import { titleOf } from "./jobs.js";

const MEASURES = {
  auc: "AUC",
  average_precision: "Average precision",
  recall_at_10: "Recall@10",
  mrr: "MRR",
  hits_at_10: "Hits@10",
  macro_f1: "Macro-F1",
  micro_f1: "Micro-F1",
  precision: "Precision",
  recall: "Recall",
};
const GRAPHLETS = { edge: "degree", wedge: "wedge_center", path: "path_end", star: "star_center", paw: "paw_center", diamond: "diamond_chord" };

export function report(job, choose) {
  const title = element("h2", {}, `Result of ${titleOf(job)}`);
  if (job.status !== "succeeded") return [title, element("p", { class: "error" }, job.error ?? "It was cancelled.")];
  const { summary } = job;
  const nodes = (ids) => listed(ids.map((id) => link(id, () => choose(id))));
  return [
    title,
    summary.verdict && element("p", {}, summary.verdict),
    summary.warnings?.map((warning) => element("p", { class: "warning" }, warning)),
    summary.visitors && note(`${figure(summary.sessions)} sessions became ${figure(summary.visitors)} visitors.`),
    quality(summary),
    summary.roles && element("div", { class: "cards" }, summary.roles.map((role) => roleCard(role, summary, nodes))),
    summary.coarse_roles?.length < summary.role_count && coarseRoles(summary),
    summary.changes && changes(summary),
    summary.topics && element("div", { class: "cards" }, summary.topics.map((topic) => topicCard(topic, nodes))),
    job.kind === "anomalies" && anomalies(summary, nodes),
    summary.graphlets && graphlets(summary.graphlets),
    summary.estimated && note(`The motif counts are estimates on the ${figure(summary.estimated.edges)} edges at hubs.`),
    summary.largest_visitors && largestVisitors(summary.largest_visitors, choose),
    element("h3", {}, "Download"),
    Object.entries(job.files).map(([name, paths]) => element("p", {}, `${name}: `, listed(paths.map(download)))),
    element("details", {}, element("summary", {}, "The whole job"), element("pre", {}, JSON.stringify(job, null, 2))),
  ];
}

function quality(summary) {
  const rows = Object.entries({ "this job": summary, ...summary.baselines });
  const measures = Object.keys(MEASURES).filter((key) => key in rows.at(-1)[1]);
  return measures.length > 0 && [
    table(
      ["On held-out data", ...measures.map((key) => MEASURES[key])],
      rows.map(([name, own]) => [words(name), ...measures.map((key) => own[key]?.toFixed(3))]),
    ),
    summary.beaten_by?.length > 0 &&
      element("p", { class: "warning" }, `These did better here: ${summary.beaten_by.map(words).join(", ")}.`),
  ];
}

function roleCard(role, summary, nodes) {
  const marks = role.marks.map((mark) => motif(mark.motif, `${compact(mark.median)} vs ${compact(mark.overall_median)}`));
  const partners = role.links_to.slice(0, 3).map(({ role, share }) => [dot(role), `role ${role} (${percent(share)})`]);
  const change = role.size_change == null ? "" : `, ${signed(role.size_change)}`;
  const parts = (role.fine_roles ?? []).map((fine) => summary.fine_roles[fine]);
  return element("article", {}, [
    element("h3", {}, dot(role.role), `Role ${role.role}: ${role.name} (${figure(role.size)}${change})`),
    element("div", { class: "row" }, marks),
    element("p", {}, role.description.slice(role.name.length + 2)),
    partners.length > 0 && note("Links to ", listed(partners)),
    note("Typical: ", nodes(role.typical_nodes)),
    role.stability != null && note(`Stability ${role.stability.toFixed(2)}`),
    parts.length > 1 && note(`Splits into: ${parts.map(({ name, size }) => `${name} (${figure(size)})`).join("; ")}`),
  ]);
}

function coarseRoles({ roles, coarse_roles }) {
  const parts = (coarse) => roles.filter(({ coarse_role }) => coarse_role === coarse.role).map(({ role }) => role);
  const row = (coarse) => [coarse.name, parts(coarse).join(", "), coarse.size, coarse.stability.toFixed(2)];
  return [element("h3", {}, "More coarsely"), table(["Name", "Roles", "Nodes", "Stability"], coarse_roles.map(row))];
}

function changes({ roles, changes: { moved, stayed, commonest_moves } }) {
  const row = ({ from_role, to_role, nodes }) => [roles[from_role].name, roles[to_role].name, nodes];
  return [
    element("h3", {}, "Since the model's graph"),
    note(`${figure(moved)} nodes changed role, and ${figure(stayed)} did not.`),
    moved > 0 && table(["From", "To", "Nodes"], commonest_moves.map(row)),
  ];
}

function topicCard(topic, nodes) {
  const commonest = topic.commonest_walks.slice(0, 3).map((own) => walk(own.walk, percent(own.probability)));
  return element("article", {}, [
    element("h3", {}, `Topic ${topic.topic} (${percent(topic.share)})`),
    element("div", { class: "row" }, walk(topic.anchor, "anchor"), commonest),
    note("Typical: ", nodes(topic.typical_nodes)),
  ]);
}

function anomalies({ top }, nodes) {
  const card = ({ node, score, reasons, patterns: [strongest] }) =>
    element("article", {}, [
      element("h3", {}, nodes([node]), `: score ${score.toFixed(1)}`),
      bullets(reasons),
      strongest?.group != null && note("With ", nodes(strongest.nodes.slice(0, 20))),
    ]);
  return top.length ? element("div", { class: "cards" }, top.map(card)) : note("No node stands out.");
}

function graphlets(totals) {
  const drawings = Object.entries(totals).map(([name, count]) => motif(GRAPHLETS[name] ?? name, `${name} ${compact(count)}`));
  return element("div", { class: "row" }, drawings);
}

function largestVisitors(visitors, choose) {
  const row = (own) => [link(own.visitor, () => choose(`session:${own.session}`)), own.sessions, own.known ? "yes" : "no"];
  return [element("h3", {}, "Largest visitors"), table(["Visitor", "Sessions", "Logged in"], visitors.map(row))];
}

/** A plain link streams to disk but cannot carry a key, so with one the file passes through memory. */
function download(path) {
  const address = `${path.slice(path.lastIndexOf("/jobs/") + 1)}?named=true`; // relative, whatever the prefix
  async function onclick(event) {
    if (!hasKey()) return;
    event.preventDefault();
    const reply = await request("GET", address);
    const name = reply.headers.get("Content-Disposition").split("UTF-8''")[1] ?? path.split("/").at(-1);
    const href = URL.createObjectURL(await reply.blob());
    element("a", { href, download: decodeURIComponent(name) }).click();
    URL.revokeObjectURL(href);
  }
  return element("a", { href: address, download: "", onclick }, path.split(".").at(-1));
}

const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
const signed = new Intl.NumberFormat("en", { signDisplay: "always" }).format;
const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 }).format;
