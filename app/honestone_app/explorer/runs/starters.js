// A button for each kind of job, which runs it with its defaults.

import { useAction } from "../core/hooks.js";
import { h, html } from "../core/html.js";
import { linkTo } from "../core/place.js";
import { jobSchema, useSchemas } from "../core/schema.js";
import { ActionButton } from "../widgets/action.js";
import { Problem } from "../widgets/loaded.js";
import { kindsFor, startAndShow, verbOf } from "./start.js";

/** @param {import("./start.js").RunsProps} props */
export function Starters(props) {
  const schemas = useSchemas();
  const starting = useAction((/** @type {string} */ kind) => startAndShow(props, { kind }));
  /** @param {string} kind @param {number} position */
  const button = (kind, position) =>
    h(ActionButton, {
      label: verbOf(kind),
      title: schemas && jobSchema(schemas, kind).about,
      look: position === 0 ? "primary" : undefined,
      busy: starting.busy,
      onPress: () => starting.run(kind),
    });
  return html`<div class="row">
      ${kindsFor(props.graph).map(button)}
      <a href=${linkTo({ form: "options" })}>Run with options…</a>
    </div>
    ${h(Problem, { error: starting.error })}`;
}
