// The upload form, whose fields come from the API's own description, and the account of how a file was read.

import { get, request } from "./api.js";
import { byId, element, figure, fill, guarded, note, notify, words } from "./dom.js";

const FIRST_FIELDS = ["session_column", "user_column", "directed", "weight_column", "time_column", "features", "labels"];

export async function setUpUpload(uploaded) {
  const form = byId("upload");
  const upload = guarded(async () => {
    const [file] = form.elements.file.files;
    if (!file) return notify("Choose a file first.", "error");
    const body = new FormData();
    for (const [name, value] of new FormData(form)) if (value.name ?? value) body.append(name, value);
    notify(`Reading ${file.name}…`);
    const graph = await (await request("POST", "graphs", { body })).json();
    notify(null);
    await uploaded(graph);
  });
  form.elements.file.onclick = () => (form.elements.file.value = ""); // so that the same file may be chosen again
  form.elements.file.onchange = upload;
  form.onsubmit = (event) => (event.preventDefault(), upload());
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    form.elements.file.files = event.dataTransfer.files;
    upload();
  };

  const { paths } = await get("openapi.json");
  const { file, ...fields } = paths["/graphs"].post.requestBody.content["multipart/form-data"].schema.properties;
  const names = new Set([...FIRST_FIELDS, ...Object.keys(fields)]);
  fill(byId("options"), [...names].map((name) => field(name, fields[name])));
}

function field(name, schema) {
  const choices = schema.type === "boolean" ? ["true", "false"] : schema.enum;
  const input = choices
    ? element("select", { name }, ["", ...choices].map((choice) => element("option", {}, choice)))
    : element("input", { name, type: schema.format === "binary" ? "file" : "text" });
  return element("label", { title: schema.description }, words(name), input);
}

export function reading(graph, remove) {
  const { sessions, nodes, edges, events, features, labelled_nodes, self_loops_dropped, duplicates_merged } = graph;
  const repeats = graph.timed ? { repeats_kept_as_events: duplicates_merged } : { duplicates_merged };
  const counts = Object.entries({ sessions, nodes, edges, events, features, labelled_nodes, self_loops_dropped, ...repeats });
  const facts = counts.filter(([, count]) => count).map(([name, count]) => `${figure(count)} ${words(name)}`);
  const traits = ["directed", "weighted", "timed"].filter((trait) => graph[trait]);
  const { columns = {}, ...guesses } = graph.read_as;
  const simple = Object.entries(guesses).filter(([, value]) => value !== null && typeof value !== "object");
  const featureKinds = ["category_columns", "flag_columns", "date_columns"]
    .filter((kind) => guesses.features?.[kind])
    .map((kind) => `${words(kind)}: ${guesses.features[kind].join(", ")}`);
  return [
    element("div", { class: "row" }, element("h2", {}, graph.name), element("button", { onclick: remove }, "Delete")),
    element("p", { class: graph.error && "error" }, graph.error ?? ([...facts, ...traits].join(" · ") || "Loading…")),
    graph.parent && note(`Version ${graph.version}, made from ${graph.parent}`),
    graph.timed && note(`Events run from ${graph.first_time} to ${graph.last_time}`),
    simple.length > 0 && note("Read with ", simple.map(([name, value]) => `${words(name)}: ${value}`).join(", ")),
    graph.sessions && note("Columns: ", Object.entries(columns).map(([name, column]) => `${name} → ${column.became}`).join(", ")),
    featureKinds.length > 0 && note("Features have ", featureKinds.join("; ")),
    graph.warnings.map((warning) => element("p", { class: "warning" }, warning)),
  ];
}
