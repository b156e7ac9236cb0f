// Where an address with no graph leads: to the run that it names, to the newest graph, or to a welcome.

import { GET } from "../core/api.js";
import { useReply } from "../core/hooks.js";
import { h, html, useEffect } from "../core/html.js";
import { go, usePlace } from "../core/place.js";
import { FileInput } from "../upload/drops.js";
import { Problem } from "../widgets/loaded.js";

/** @param {{catalogue: import("./catalogue.js").Catalogue, onFiles: (files: File[]) => void}} props */
export function Home({ catalogue: { graphs, isLoaded }, onFiles }) {
  const place = usePlace();
  const named = useReply(place.job && GET("/jobs/{job}", { job: place.job }));
  const newest = graphs.find(({ id }) => id !== "demo-log") ?? graphs[0];
  const graph = place.job ? named.data?.graph : newest?.id;
  useEffect(() => void (graph && go({ ...place, graph, job: named.data?.id }, { replace: true })), [graph]);

  if (place.job || graph || !isLoaded) return h(Problem, { error: named.error });
  return html`<label class="drop welcome">
    ${h(FileInput, { onFiles, multiple: true })}
    <h1>Drop a graph or a web log here</h1>
    <p>
      A table with two ids on each row is enough. honestone finds the roles that its nodes play, the nodes that stand
      out, and the links that are missing. In a web log, it joins the sessions of each visitor.
    </p>
    <span class="button">Choose a file</span>
  </label>`;
}
