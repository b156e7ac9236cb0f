// Everything below a run's heading: the view of its kind, and the views of the graph.

import { h } from "../core/html.js";

/** The view of each kind of job. @type {Partial<Record<string, (props: ViewProps) => Children>>} */
const VIEWS = {};

/** @param {ViewProps} props */
export function Answers(props) {
  const View = props.job && VIEWS[props.job.kind];
  return View ? h(View, props) : null;
}
