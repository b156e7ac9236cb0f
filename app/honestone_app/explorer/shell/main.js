import { GET, POST, send } from "../core/api.js";
import { useReply } from "../core/hooks.js";
import { h, html } from "../core/html.js";
import { isUnfinished } from "../core/jobs.js";
import { usePlace } from "../core/place.js";
import { render } from "../vendor/preact.js";
import { Answers } from "../views/index.js";
import { loaded } from "../widgets/loaded.js";

function App() {
  const place = usePlace();
  const asked = useReply(GET("/graphs/{graph}", { graph: place.graph ?? "demo" }));
  const runs = useReply(asked.data && GET("/jobs", { graph: asked.data.id }), {
    again: ({ items }) => items.some(isUnfinished) && 500,
  });
  const jobs = runs.data?.items ?? [];
  const job = jobs.find(({ id, status }) => status === "succeeded" && id === (place.job ?? id));
  /** @type {ViewProps["start"]} */
  const start = (params) => send(POST("/jobs", { graph: asked.data?.id, ...params })).finally(runs.refresh);
  return html`<aside></aside><main>${loaded(asked, (graph) => h(Answers, { key: graph.id, graph, job, jobs, start }))}</main>`;
}

render(h(App, {}), document.body);
