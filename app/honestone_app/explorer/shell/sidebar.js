// The list of graphs and aliases. On a phone it is a menu, which closes when something is chosen.

import { GET, urlOf } from "../core/api.js";
import { bytes, counted, moment } from "../core/format.js";
import { graphInWords } from "../core/graphs.js";
import { useReply } from "../core/hooks.js";
import { h, html, useEffect, useState } from "../core/html.js";
import { key, keyRefused } from "../core/key.js";
import { linkTo, linkToRun, usePlace } from "../core/place.js";
import { discardDraft } from "../upload/draft.js";
import { FileInput } from "../upload/drops.js";

const MAX_LISTED = 30;
const MIN_TO_FILTER = 8;

const ICON = new URL("../icon.svg", import.meta.url).href;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {Graph} graph */
function sizeOf({ status, sessions, nodes }) {
  if (status !== "ready") return status;
  return sessions ? counted(sessions, "session") : counted(nodes ?? 0, "node");
}

/** @param {{graphs: Graph[], chosen: string | undefined}} props */
function GraphList({ graphs, chosen }) {
  const [filter, setFilter] = useState("");
  const matches = graphs.filter(({ name, id }) => folded(`${name} ${id}`).includes(folded(filter.trim())));
  const shown = matches.filter(({ id }, position) => position < MAX_LISTED || id === chosen);
  const onInput = (/** @type {{currentTarget: HTMLInputElement}} */ event) => setFilter(event.currentTarget.value);
  const link = (/** @type {Graph} */ graph) =>
    html`<a key=${graph.id} href=${linkTo({ graph: graph.id, form: null })} aria-current=${graph.id === chosen}>
      <span class="id">${graphInWords(graph)}</span>
      <small title=${moment(graph.created_at)}>${sizeOf(graph)} · ${dayAndTime(new Date(graph.created_at))}</small>
    </a>`;

  return html`<nav aria-label="Graphs">
    <h2>Graphs</h2>
    ${(filter || graphs.length >= MIN_TO_FILTER) && html`<input aria-label="Find a graph" placeholder="Find a graph" value=${filter} onInput=${onInput} />`}
    ${shown.map(link)}
    ${!matches.length && html`<p class="note">None matches.</p>`}
    ${shown.length < matches.length && html`<p class="note">Type a name to reach ${counted(matches.length - shown.length, "older graph")}.</p>`}
  </nav>`;
}

const dayAndTime = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
}).format;

/** @param {{graphs: Graph[]}} props */
function Tenant({ graphs }) {
  const { data: tenant, refresh } = useReply(GET("/tenant"));
  useEffect(refresh, [graphs.length]);
  const limit = tenant?.max_stored_bytes == null ? "" : ` of ${bytes(tenant.max_stored_bytes)}`;
  return html`${tenant && html`<small class="note id">Tenant ${tenant.name}: ${bytes(tenant.stored_bytes)}${limit}</small>`}
    <a href=${linkTo({ form: "key" })}>Change key</a>`;
}

/** @param {{catalogue: import("./catalogue.js").Catalogue, onFiles: (files: File[]) => void}} props */
export function Sidebar({ catalogue: { graphs, aliases, isLoaded }, onFiles }) {
  const place = usePlace();
  const [isOpen, setOpen] = useState(false);
  useEffect(() => setOpen(false), [place]);
  const alias = (/** @type {Api<"Alias">} */ { name }) => html`<a class="id" href=${linkToRun(name)}>${name}</a>`;

  return html`<aside data-open=${isOpen}>
    <div class="bar">
      <a class="brand" href="#"><img src=${ICON} alt="" /> honestone</a>
      <button type="button" class="menu" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)}>Menu</button>
    </div>
    <div class="contents">
      ${
        isLoaded &&
        html`<label class="drop">
          ${h(FileInput, { onFiles, multiple: true })}
          <strong>Add a graph or a web log</strong> Choose or drop a file
        </label>`
      }
      <div class="lists">
        ${graphs.length > 0 && h(GraphList, { graphs, chosen: place.graph })}
        ${aliases.length > 0 && html`<nav aria-label="Aliases"><h2>Aliases</h2>${aliases.map(alias)}</nav>`}
      </div>
      <footer>
        ${key.get() !== null && !keyRefused.get() && h(Tenant, { graphs })}
        ${isLoaded && html`<a href=${linkTo({ graph: null, job: null, form: "upload" })} onClick=${discardDraft}>Import from a URI</a>`}
        <a href=${urlOf({ method: "GET", address: "docs" })}>API reference</a>
      </footer>
    </div>
  </aside>`;
}
