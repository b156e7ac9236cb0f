// The control for one option, chosen by its schema. Every value is held as text, and blank means the default.

import { capitalised, words } from "../core/format.js";
import { h, html, useId } from "../core/html.js";
import { Prose } from "./loaded.js";

/** @import { Schema } from "../core/schema.js" */
/** @typedef {[value: string, label: string]} Choice */
/**
 * @typedef {object} FieldProps
 * @property {string} name
 * @property {Schema} schema
 * @property {string} value A list has an item on each line.
 * @property {(value: string) => void} onChange
 * @property {Choice[]} [choices] In place of those of the schema.
 * @property {string} [blank] What leaving it blank amounts to, if the schema does not say.
 * @property {boolean} [isBlamed] Whether an error names it.
 */

/** @param {string} text */
const linesOf = (text) => text.split("\n").flatMap((line) => line.trim() || []);

/** @param {unknown} value */
export const asText = (value) => (Array.isArray(value) ? value.join("\n") : String(value ?? ""));

/** A value for a person to read. @param {unknown} value */
export const spoken = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : asText(value));

/** Text that is no number is left as it is, for the service to refuse. @param {Schema} schema @param {string} text */
export function asJson({ type }, text) {
  if (type === "array") return linesOf(text);
  if (type === "boolean") return text === "true";
  return (type === "integer" || type === "number") && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** @param {Schema} schema @returns {Choice[] | undefined} */
function choicesOf(schema) {
  if (schema.type === "boolean") return [true, false].map((value) => [String(value), spoken(value)]);
  return schema.enum?.map((value) => [value, value]);
}

/** @param {FieldProps} props @param {string} id */
function control({ schema, value, onChange, choices = choicesOf(schema), blank, isBlamed }, id) {
  const usual = blank ?? spoken(schema.default);
  const onInput = (/** @type {{currentTarget: {value: string}}} */ event) => onChange(event.currentTarget.value);
  // It has no `name`, since one such as `remove` would hide the form's own method.
  const common = { id, value, onInput, "aria-describedby": `${id}-about`, "aria-invalid": isBlamed };
  if (choices) {
    return html`<select ...${common}>
      <option value="">${usual ? `${usual} (default)` : "default"}</option>
      ${choices.map(([choice, label]) => html`<option value=${choice}>${label}</option>`)}
    </select>`;
  }
  if (schema.type === "array") {
    return html`<textarea ...${common} rows="3" placeholder="One on each line" spellcheck=${false} />`;
  }
  const inputmode = schema.type === "integer" ? "numeric" : "text";
  return html`<input ...${common} inputmode=${inputmode} placeholder=${usual} autocomplete="off" autocapitalize="off" />`;
}

/** @param {FieldProps} props */
export function Field(props) {
  const id = useId();
  const { description = "", items } = props.schema;
  return html`<div class="field">
    <label for=${id}>${props.name === "uri" ? "URI" : capitalised(words(props.name))}</label>
    ${control(props, id)}
    <small id="${id}-about">
      ${h(Prose, { text: capitalised(description.replace(/^With `parent`: /, "")) })}${items?.enum && ` Any of: ${items.enum.join(", ")}.`}
    </small>
  </div>`;
}

/** The options that a message of the service names. @param {string} message */
export const namedIn = (message) => [...message.matchAll(/`(\w+)[`.]/g)].map(([, name]) => name);
