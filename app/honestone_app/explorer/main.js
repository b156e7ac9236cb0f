// What is chosen (a graph, one of its jobs, one of its nodes), and which panels follow each choice.

import { get, request, useKey } from "./api.js";
import { byId, element, figure, fill, guarded, note, notify, panel } from "./dom.js";
import { isUnfinished, jobList, starters } from "./jobs.js";
import { details, searchBox } from "./node.js";
import { highlight, map, network } from "./pictures.js";
import { report } from "./report.js";
import { reading, setUpUpload } from "./upload.js";

const POLL_MILLISECONDS = 400;

const jobRow = element("div", { class: "row" });
const nodeDetails = element("div", {});
const [showMap, showNetwork, showDetails] = [byId("map"), byId("network"), nodeDetails].map(panel);

let view = {};

async function openGraph() {
  const { items } = await get("graphs");
  const wanted = location.hash.slice(1);
  const graph = items.find(({ id }) => id === wanted) ?? items.find(({ id }) => id !== "demo-log");
  const own = (view = { graph, jobs: [], results: {}, choose: chooseNode });
  fill(byId("graphs"), items.map(graphButton));
  for (const id of ["jobs", "node", "report"]) fill(byId(id));
  for (const show of [showMap, showNetwork]) show([]);
  if (!graph) return fill(byId("reading"), note("Drop a file anywhere on this page to begin."));

  fill(byId("reading"), reading(graph, removeGraph));
  if (graph.status === "loading") return get(`graphs/${graph.id}`, { wait: 30 }).then(() => own === view && openGraph());
  if (graph.status !== "ready") return;
  fill(byId("jobs"), starters(graph, refreshJobs), fill(jobRow));
  fill(byId("node"), searchBox(graph, chooseNode), fill(nodeDetails));
  await refreshJobs();
  if (own === view && !own.job) await showJob(null);
}

function graphButton(graph) {
  const size = graph.status === "ready" ? `${figure(graph.nodes)} nodes` : graph.status;
  const attributes = { "aria-current": graph === view.graph, onclick: () => (location.hash = graph.id) };
  return element("button", attributes, graph.name, element("small", {}, size));
}

async function removeGraph() {
  if (!confirm(`Delete ${view.graph.name}, with all of its results?`)) return;
  await request("DELETE", `graphs/${view.graph.id}`);
  await openGraph();
}

/** Goes on while any job is unfinished, and shows each as it ends. */
async function refreshJobs() {
  const own = view;
  const { items } = await get("jobs", { graph: own.graph.id });
  if (own !== view) return;
  const endedBefore = new Set(own.jobs.filter((job) => !isUnfinished(job)).map(({ id }) => id));
  const ended = items.filter((job) => !isUnfinished(job) && !endedBefore.has(job.id));
  const changed = JSON.stringify(items) !== JSON.stringify(own.jobs);
  own.jobs = items;
  clearTimeout(own.timer);
  if (items.some(isUnfinished)) own.timer = setTimeout(guarded(() => own === view && refreshJobs()), POLL_MILLISECONDS);
  if (ended.length) await showJob(ended.find(({ kind }) => kind === "roles") ?? ended[0]);
  else if (changed) fill(jobRow, jobList(items, own.job, showJob));
}

/** The pictures and the node follow this job, and the newest result of each other kind. */
async function showJob(job) {
  const usable = ({ status, files }) => status === "succeeded" && Object.keys(files).length > 0;
  const embedding = view.jobs.find(({ id }) => id === job?.params.embedding);
  const oldestFirst = [...view.jobs.toReversed(), embedding, job].filter((own) => own && usable(own));
  Object.assign(view, { job, results: Object.fromEntries(oldestFirst.map((own) => [own.kind, own])) });
  fill(jobRow, jobList(view.jobs, job, showJob));
  fill(byId("report"), job && report(job, chooseNode));
  await Promise.all([showMap(map(view)), showNetwork(network(view)), showDetails(details(view))]);
}

async function chooseNode(node) {
  view.node = node;
  notify(null);
  highlight(node);
  byId("node").scrollIntoView({ block: "nearest" });
  await Promise.all([showNetwork(network(view)), showDetails(details(view))]);
}

byId("key").onsubmit = guarded(async (event) => {
  event.preventDefault();
  useKey(event.target.elements.key.value.trim());
  event.target.hidden = true;
  notify(null);
  await openGraph();
});
window.onhashchange = guarded(() => (notify(null), openGraph()));
guarded(setUpUpload)((graph) => (location.hash = graph.id));
guarded(openGraph)();
