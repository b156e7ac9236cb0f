// A visitor's sessions along the time of their log.

import { html } from "../core/html.js";

const WIDTH = 360;
const MAX_MARKS = 500;

/**
 * @param {object} props
 * @param {Api<"SessionTimes">[]} props.times
 * @param {number} props.chosen A position among them.
 */
export function Timeline({ times, chosen }) {
  const stride = Math.ceil(times.length / MAX_MARKS);
  const marks = times.flatMap(({ start, logged_in }, at) =>
    start && (at % stride === 0 || at === chosen) ? [{ time: new Date(start), logged_in, at }] : [],
  );
  const [first, last] = d3.extent(marks, (mark) => mark.time);
  if (!first || !last || +first === +last) return null;
  const x = d3.scaleTime([first, last], [82, WIDTH - 24]);
  const label = d3.timeFormat(d3.timeDay.count(first, last) > 2 ? "%-d %b" : "%a %H:%M");
  const tick = (/** @type {Date} */ time) =>
    html`<path class="grid" d="M${x(time)},4V46" /><text x=${x(time)} y="60" text-anchor="middle">${label(time)}</text>`;
  const mark = (/** @type {(typeof marks)[0]} */ { time, logged_in, at }) =>
    html`<circle cx=${x(time)} cy=${logged_in ? 14 : 36} r=${at === chosen ? 6 : 4}
      class="${logged_in ? "" : "anonymous"} ${at === chosen ? "chosen" : ""}" />`;
  return html`<figure class="plot timeline">
    <svg viewBox="0 0 ${WIDTH} 66" role="img" aria-label="When the sessions began">
      <text y="18">Logged in</text><text y="40">Anonymous</text>
      ${x.ticks(4).map(tick)}${marks.map(mark)}
    </svg>
  </figure>`;
}
