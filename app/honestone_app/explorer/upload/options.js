// The options of an upload. Few show at first. One that an error or a warning names joins them, and stays.

import { h, html, useRef, useState } from "../core/html.js";
import { useSchemas } from "../core/schema.js";
import { Field, spoken } from "../widgets/field.js";
import { cleared, LAYOUT_OPTIONS, USES } from "./columns.js";
import { makesVersion, setOptions } from "./draft.js";

/**
 * @param {object} props
 * @param {import("./draft.js").Draft} props.draft
 * @param {string[]} props.usual Those to show at first.
 * @param {string[]} props.blamed Those that an error names.
 * @param {string[]} props.doubted Those that a warning names.
 * @param {boolean} props.hasRows Whether columns are chosen on the rows, and so need no field.
 * @param {Record<string, unknown>} props.inferred
 */
export function Options({ draft, usual, blamed, doubted, hasRows, inferred }) {
  const fields = useSchemas()?.upload ?? {};
  const [showsAll, setShowsAll] = useState(false);
  const opened = useRef(/** @type {string[]} */ ([])).current;
  const isNew = (/** @type {string} */ name) => !opened.includes(name) && !usual.includes(name);
  // One that is on screen already must not move, since it may have the focus.
  if (!showsAll) opened.unshift(...blamed.filter(isNew), ...[...doubted, ...Object.keys(draft.options)].filter(isNew));

  /** @param {string} name */
  const isOffered = (name) =>
    name in fields &&
    fields[name].format !== "binary" &&
    name !== "parent" &&
    (name !== "uri" || "uri" in draft.options || (!draft.files.file && draft.mode !== "reread")) &&
    (name !== "since" || makesVersion(draft)) &&
    !(hasRows && name in USES);

  /** @param {string} name */
  function field(name) {
    const onChange = (/** @type {string} */ value) =>
      setOptions(draft, { ...(LAYOUT_OPTIONS.includes(name) ? cleared(Object.keys(USES)) : {}), [name]: value });
    const value = draft.options[name] ?? "";
    const blank = value === "" && inferred[name] != null ? spoken(inferred[name]) : undefined;
    return h(Field, { key: name, name, schema: fields[name], value, onChange, blank, isBlamed: blamed.includes(name) });
  }

  const names = new Set([...opened, ...usual, ...Object.keys(showsAll ? fields : {})]);
  return html`<div class="fields">${[...names].filter(isOffered).map(field)}</div>
    <button type="button" class="link" aria-expanded=${showsAll} onClick=${() => setShowsAll(!showsAll)}>
      ${showsAll ? "Fewer options" : "All options"}
    </button>`;
}
