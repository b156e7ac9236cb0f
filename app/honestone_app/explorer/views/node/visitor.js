// A visitor, all of its sessions, and why they were joined.

import { counted, figure } from "../../core/format.js";
import { h, html, useState } from "../../core/html.js";
import { linkTo } from "../../core/place.js";
import { Timeline } from "../../figures/timeline.js";
import { only, sessionLink } from "../parts/choosing.js";
import { evidenceOf } from "../parts/evidence.js";
import { ranked } from "../parts/ranked.js";
import { chance, minute, note, table, twoPlaces } from "../parts/text.js";

const FIRST_ROWS = 10;

/** @type {Record<Api<"Join">["reason"], string>} */
export const JOINED_BY = {
  login: "the same login",
  identifier: "the same cookie or device",
  person: "likeness to a known person",
  model: "the model of pairs",
  "earlier log": "an earlier log",
  robot: "the same robot",
};

/** @param {Api<"SessionTimes">} times */
function duration({ start, end }) {
  if (!start || !end || start === end) return "";
  const seconds = Math.round((Date.parse(end) - Date.parse(start)) / 1000);
  return seconds < 60 ? `, ${seconds} s` : `, ${figure(Math.round(seconds / 60))} min`;
}

/** The first few of a long list, and all of it on request.
 * @param {{count: number, noun: string, show: (count: number) => Children}} props */
function FirstFew({ count, noun, show }) {
  const [isWhole, setWhole] = useState(false);
  const toggle = html`<p><button type="button" class="link" onClick=${() => setWhole(!isWhole)}>
    ${isWhole ? "Show fewer" : `Show ${counted(count, noun)}`}
  </button></p>`;
  return [show(isWhole ? count : FIRST_ROWS), count > FIRST_ROWS && toggle];
}

/** @param {Api<"SessionVisitor">} visitor @param {number} count */
function sessionTable({ sessions, times }, count) {
  const rows = (times ?? []).slice(0, count).map((own, at) => [
    [sessionLink(sessions[at]), html`<small class="note">${own.logged_in ? "logged in" : "anonymous"}</small>`],
    [
      own.start ? minute(own.start) : "–",
      html`<small class="note">${counted(own.events, "event")}${duration(own)}</small>`,
    ],
  ]);
  return table(["Session", "Began, in your time zone"], rows);
}

/** @param {Api<"Join">} join */
function joinItem(join) {
  const { session, other_session: other, reason, score } = join;
  const isScored = reason === "model" || reason === "person";
  return html`<li><details>
    <summary>By ${JOINED_BY[reason]}${isScored && ` (${twoPlaces(score)})`}
      <small class="note id">${session} and ${other ?? "an earlier session"}</small>
    </summary>
    <div class="why">${evidenceOf(join)}</div>
  </details></li>`;
}

/** @param {Api<"LikelyPerson">} likely */
function personRow(likely) {
  const { person, visitor, probability } = likely;
  const name = html`<a class="id" href=${linkTo(only({ visitor }))}>${person ?? visitor}</a>`;
  return { id: person ?? visitor, name, score: chance(probability), share: probability, why: () => evidenceOf(likely) };
}

/** @param {Api<"SessionVisitor">} reply @param {boolean} isBySession */
export function visitorOf(reply, isBySession) {
  const { visitor, person, known, robot, size, session, sessions, times, joins, likely_people: likely } = reply;
  const who = person ?? (robot ? "A robot" : known ? "A known person" : "Anonymous");
  const anonymous = d3.sum(times ?? [], (own) => Number(!own.logged_in));
  // The session's own joins come first, and those that a login makes obvious last.
  const plainness = (/** @type {Api<"Join">} */ join) =>
    isBySession && [join.session, join.other_session].includes(session) ? 0 : 1 + Number(join.reason === "login");
  const joinList = (/** @type {number} */ count) =>
    html`<ul class="joins">${d3.sort(joins, plainness).slice(0, count).map(joinItem)}</ul>`;
  return [
    html`<p class="finding id">${(isBySession || !person) && `${who}: `}${counted(size, "session")}${known && `, ${figure(anonymous)} of them anonymous`}</p>`,
    note(
      "Visitor ",
      html`<span class="id">${visitor}</span>`,
      size > sessions.length && `. These are its first ${figure(sessions.length)}.`,
    ),
    h(Timeline, { times: times ?? [], chosen: isBySession ? sessions.indexOf(session) : -1 }),
    h(FirstFew, { key: visitor, count: sessions.length, noun: "session", show: (count) => sessionTable(reply, count) }),
    isBySession &&
      likely.length > 0 && [
        html`<h4>Whose this session may be</h4>`,
        ranked(["Person", "Probability"], likely.map(personRow)),
      ],
    joins.length > 0 && [
      html`<h4>Why they were joined</h4>`,
      h(FirstFew, { count: joins.length, noun: "join", show: joinList }),
    ],
  ];
}
