// A run's tables, in each of their formats.

import { GET, respond, urlOf } from "../core/api.js";
import { capitalised, words } from "../core/format.js";
import { useAction } from "../core/hooks.js";
import { h, html } from "../core/html.js";
import { key } from "../core/key.js";
import { Problem } from "../widgets/loaded.js";

const BLOB_LIFE_MILLISECONDS = 60_000;

/** @param {string} href @param {string} download */
const follow = (href, download) => Object.assign(document.createElement("a"), { href, download }).click();

/**
 * A plain link streams to disk, but it hides a refusal and cannot carry a key. So the file is always asked for here
 * first. With a key, it then passes through memory.
 * @param {Call} call @param {string} file
 */
async function download(call, file) {
  const reply = await respond(call);
  if (key.get() === null) {
    await reply.body?.cancel();
    return follow(urlOf(call), "");
  }
  const name = reply.headers.get("Content-Disposition")?.split("UTF-8''")[1] ?? file;
  const href = URL.createObjectURL(await reply.blob());
  follow(href, decodeURIComponent(name));
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFE_MILLISECONDS);
}

/** @param {{job: Job}} props */
export function Downloads({ job }) {
  const downloading = useAction(download);

  /** @param {string} path */
  function link(path) {
    const file = path.slice(path.lastIndexOf("/") + 1);
    const call = GET("/jobs/{job}/files/{file}", { job: job.id, file, named: true });
    /** @param {MouseEvent} event */
    function onClick(event) {
      event.preventDefault();
      if (event.detail < 2) downloading.run(call, file);
    }
    return html`<a class="chip" href=${urlOf(call)} aria-label=${file} onClick=${onClick}>${file.split(".").at(-1)}</a>`;
  }

  const row = (/** @type {[string, string[]]} */ [table, paths]) =>
    html`<dt>${capitalised(words(table))}</dt><dd class="row">${paths.map(link)}</dd>`;
  return html`<dl class="settings">${Object.entries(job.files).map(row)}</dl>
    <p class="note">For Excel, take xlsx. It keeps accents, and ids such as 007.</p>
    ${downloading.busy && html`<progress aria-label="Downloading" />`} ${h(Problem, { error: downloading.error })}`;
}
