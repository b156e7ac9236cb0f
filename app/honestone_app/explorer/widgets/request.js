// The request behind a view, as a command that can be pasted into a shell.

import { urlOf } from "../core/api.js";
import { html } from "../core/html.js";
import { key } from "../core/key.js";

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {[string, FormDataEntryValue]} field */
function formArgument([name, value]) {
  if (typeof value === "string") return `--form-string ${quoted(`${name}=${value}`)}`;
  return `-F ${quoted(`${name}=@"${value.name.replace(/["\\]/g, "\\$&")}"`)}`;
}

/** @param {Call} call */
function curl(call) {
  const { method, body } = call;
  const lines = [`curl ${method === "GET" ? "" : `-X ${method} `}${quoted(urlOf(call))}`];
  if (key.get() !== null) lines.push('-H "Authorization: Bearer $KEY"');
  if (body instanceof FormData) lines.push(...[...body].map(formArgument));
  else if (body) lines.push("-H 'Content-Type: application/json'", `-d ${quoted(JSON.stringify(body))}`);
  return lines.join(" \\\n  ");
}

/** @param {{calls: (Call | null | undefined)[]}} props */
export function ShowRequest({ calls }) {
  const commands = calls.flatMap((call) => (call ? [curl(call)] : []));
  if (!commands.length) return null;
  return html`<details class="request">
    <summary>Show the request${commands.length > 1 && "s"}</summary>
    <pre tabindex="0">${commands.join("\n")}</pre>
  </details>`;
}
