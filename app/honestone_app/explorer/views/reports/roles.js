// The roles, and the chosen one's traits and members.

import { GET } from "../../core/api.js";
import { capitalised, counted, figure, percent } from "../../core/format.js";
import { h, html } from "../../core/html.js";
import { go, linkTo, usePlace } from "../../core/place.js";
import { bar, colourOf, swatch } from "../../figures/colours.js";
import { orbitName, orbitPicture } from "../../figures/motif.js";
import { MISFIT_TYPICALITY } from "../node/verdicts.js";
import { cautions } from "../parts/cautions.js";
import { commaSeparated, nodeLink } from "../parts/choosing.js";
import { pages } from "../parts/ranked.js";
import { choice, note, panel, table, twoPlaces } from "../parts/text.js";
import { Pictures } from "../pictures/pictures.js";
import { summaryOf } from "../results.js";

/** @typedef {Api<"RolesSummary">} Summary */
/** @typedef {"main" | "coarse" | "fine"} Grouping */

const MISFITS = "misfits";
const MIN_STABILITY = 0.6;
const signed = new Intl.NumberFormat("en", { signDisplay: "always" }).format;

/** @param {Api<"RoleOutline">} outline @param {Grouping} grouping @param {boolean} [isCurrent] */
const roleLink = ({ role, name }, grouping, isCurrent) =>
  html`<a href=${linkTo({ role, grouping: grouping === "main" ? null : grouping })} aria-current=${isCurrent}>
    ${grouping === "main" && swatch(role)}${capitalised(name)}
  </a>`;

/** @param {ViewProps & {job: Job}} props */
export function RolesReport(props) {
  const { job } = props;
  const summary = /** @type {Summary} */ (summaryOf(job));
  const place = usePlace();
  const groupings = Object.entries({ coarse: summary.coarse_roles, main: summary.roles, fine: summary.fine_roles });
  const [name, outlines] = groupings.find(([own, some]) => some && own === place.grouping) ?? groupings[1];
  const [grouping, roles] = [/** @type {Grouping} */ (name), outlines ?? []];
  const chosen = place.role === MISFITS ? undefined : (roles[Number(place.role)] ?? roles[0]);

  /** @type {[string, string][]} */
  const options = groupings.flatMap(([own, some]) =>
    some ? [[own, `${capitalised(own)}: ${counted(some.length, "role")}`]] : [],
  );
  const misfits = html`<a href=${linkTo({ role: MISFITS })}>${counted(summary.misfits, "node")}</a>`;
  return [
    h(Pictures, props),
    html`<section class="panel" aria-label="Roles">
      <div class="row heading">
        <h2>${counted(roles.length, "role")}</h2>
        ${options.length > 1 && choice("Grouping", grouping, options, (own) => go({ grouping: own, role: null }))}
      </div>
      ${cautions(summary)}${roleTable(roles, grouping, chosen)}
      ${summary.misfits ? html`<p>${misfits} ${summary.misfits > 1 ? "fit" : "fits"} no role well.</p>` : html`<p>Every node fits its role.</p>`}
      ${note(`Stability is the share of its members that a role keeps when the nodes are resampled and clustered afresh. Under ${MIN_STABILITY}, its borders are arbitrary.`)}
    </section>`,
    chosen ? rolePanel(job, summary, chosen, grouping) : misfitsPanel(job, summary),
    summary.changes && changesPanel(summary, summary.changes),
  ];
}

/** @param {Api<"RoleOutline">[]} roles @param {Grouping} grouping @param {Api<"RoleOutline"> | undefined} chosen */
function roleTable(roles, grouping, chosen) {
  const largest = d3.max(roles, ({ size }) => size) ?? 1;
  const row = (/** @type {Api<"RoleOutline">} */ own) => {
    const { role, size, size_change: change, stability } = own;
    const colour = grouping === "main" ? colourOf(role) : undefined;
    return [
      html`<span class="rank">${role}</span>${roleLink(own, grouping, own === chosen)}`,
      bar(size / largest, colour),
      `${figure(size)}${change == null ? "" : ` (${signed(change)})`}`,
      stability == null
        ? "–"
        : html`<span class=${stability < MIN_STABILITY ? "warning" : null}>${twoPlaces(stability)}</span>`,
    ];
  };
  return html`<div class="role-sizes">${table(["Role", "", "Nodes", "Stability"], roles.map(row))}</div>`;
}

/** @param {Api<"Member">} member */
const memberRow = ({ node, role, typicality }) => ({
  id: node,
  name: nodeLink(node),
  score: twoPlaces(typicality),
  share: typicality,
  colour: colourOf(role),
});

/** The service's own sentence is the caption, so that picture and text cannot disagree. @param {Api<"Mark">} mark */
const markItem = ({ motif, text }) =>
  html`<li>${orbitPicture(motif)}<div>
    ${orbitName(motif) && html`<strong>${capitalised(orbitName(motif) ?? "")}</strong>`} <span>A typical member ${text}.</span>
  </div></li>`;

/** @param {Job} job @param {Summary} summary @param {Api<"RoleOutline">} outline @param {Grouping} grouping */
function rolePanel(job, summary, { role, name, description }, grouping) {
  const members = pages({
    ask: (page) =>
      GET("/jobs/{job}/members", { job: job.id, role, grouping: grouping === "main" ? null : grouping, ...page }),
    titles: ["Members, most typical first", "Typicality"],
    rowOf: memberRow,
  });
  return html`<section class="panel" aria-label="Chosen role">
    <h2>${grouping === "main" && swatch(role)}${grouping === "main" ? "Role" : `${capitalised(grouping)} role`} ${role}: ${name}</h2>
    <p>${description.slice(name.length + 2)}</p>
    <div class="columns">${grouping === "main" && traitsOf(summary.roles[role], summary)}<div>${members}</div></div>
  </section>`;
}

/** @param {Api<"RoleSummary">} role @param {Summary} summary */
function traitsOf({ marks, links_to, coarse_role, fine_roles }, summary) {
  const partner = (/** @type {Api<"LinksToRole">} */ { role, share }) => [
    roleLink(summary.roles[role], "main"),
    ` (${percent(share)})`,
  ];
  const coarse = summary.coarse_roles?.[coarse_role ?? -1];
  const parts = summary.fine_roles?.filter(({ role }) => fine_roles?.includes(role)) ?? [];
  return html`<div>
    ${marks.length > 0 && html`<ul class="marks">${marks.map(markItem)}</ul>`}
    ${marks.some(({ motif }) => orbitName(motif)) && note("The filled dot is the member.")}
    ${links_to.length > 0 && note("Its links go to: ", commaSeparated(links_to.slice(0, 3).map(partner)), ".")}
    ${coarse && note("More coarsely, it is part of: ", roleLink(coarse, "coarse"), ".")}
    ${
      parts.length > 1 &&
      note(
        "It splits into: ",
        parts.map((part, at) => [at > 0 && "; ", roleLink(part, "fine")]),
        ".",
      )
    }
  </div>`;
}

/** @param {Job} job @param {Summary} summary */
const misfitsPanel = (job, { roles }) =>
  panel(
    "Misfits",
    note(
      `Their typicality is under ${MISFIT_TYPICALITY}: they are over three times as far from their role's centre as is usual.`,
    ),
    pages({
      ask: (page) => GET("/jobs/{job}/misfits", { job: job.id, ...page }),
      titles: ["Misfits, worst first", "Typicality"],
      rowOf: (/** @type {Api<"Member">} */ member) => ({
        ...memberRow(member),
        detail: `Nearest to: ${roles[member.role].name}`,
      }),
    }),
  );

/** @param {Summary} summary @param {Api<"Changes">} changes */
function changesPanel({ roles }, { moved, stayed, new_nodes, gone_nodes, commonest_moves }) {
  const row = (/** @type {Api<"Move">} */ { from_role, to_role, nodes }) => [
    roleLink(roles[from_role], "main"),
    roleLink(roles[to_role], "main"),
    figure(nodes),
  ];
  return panel(
    "Since the model's graph",
    html`<p>${counted(moved, "node")} changed role, and ${figure(stayed)} did not. New nodes: ${figure(new_nodes)}. Gone: ${figure(gone_nodes)}.</p>`,
    moved > 0 && table(["From", "To", "Nodes"], commonest_moves.map(row), 2),
  );
}
