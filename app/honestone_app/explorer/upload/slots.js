// A box for each file that an upload may have.

import { bytes } from "../core/format.js";
import { h, html } from "../core/html.js";
import { makesVersion, PARTS, removeFile, setFiles } from "./draft.js";
import { FileInput, filesIn } from "./drops.js";

/** @import { Draft } from "./draft.js" */

/** @type {Record<string, [title: string, hint: string]>} */
const SLOTS = {
  file: ["Graph or web log", "CSV, Parquet, xlsx, GraphML and more"],
  added: ["New edges", "With the same columns as before"],
  remove: ["Edges to remove", "A pair of nodes on each row"],
  labels: ["Labels", "An id and a class on each row"],
  features: ["Features", "An id, then numbers or categories"],
  nodes: ["Nodes", "An id, then attributes to filter by"],
};

/** @param {{draft: Draft, part: string, isBlamed: boolean}} props */
function Slot({ draft, part, isBlamed }) {
  const [title, hint] = SLOTS[part === "file" && makesVersion(draft) ? "added" : part];
  const file = draft.files[part];
  const onFiles = (/** @type {File[]} */ [chosen]) => setFiles(draft, { [part]: chosen });
  /** @param {DragEvent} event */
  function onDrop(event) {
    if (filesIn(event).length !== 1) return;
    event.preventDefault();
    onFiles(filesIn(event));
  }
  return html`<div class="slot" data-part=${part} data-filled=${!!file} data-blamed=${isBlamed} onDrop=${onDrop}>
    <label>
      ${h(FileInput, { onFiles })}
      <strong>${title}</strong>
      <span class="id">${file ? `${file.name} (${bytes(file.size)})` : hint}</span>
    </label>
    ${
      file &&
      part !== "file" &&
      html`<button type="button" class="link" aria-label="Leave out ${file.name}" onClick=${() => removeFile(draft, part)}>×</button>`
    }
  </div>`;
}

/** A web log takes no tables. @param {{draft: Draft, isLog: boolean, blamed?: string}} props */
export function Slots({ draft, isLog, blamed }) {
  const parts = PARTS[draft.mode].filter((part) => part === "file" || !isLog || draft.files[part]);
  return html`<div class="slots">${parts.map((part) => h(Slot, { key: part, draft, part, isBlamed: part === blamed }))}</div>`;
}
