// Everything below a run's heading: the report of its kind, beside the panel of one node.

import { h, html } from "../core/html.js";
import { NodePanel } from "./node/panel.js";
import { Pictures } from "./pictures/pictures.js";
import { AnomaliesReport } from "./reports/anomalies.js";
import { ClassesReport } from "./reports/classes.js";
import { EmbeddingReport } from "./reports/embedding.js";
import { LinksReport } from "./reports/links.js";
import { MotifsReport } from "./reports/motifs.js";
import { PaperReport } from "./reports/paper.js";
import { RolesReport } from "./reports/roles.js";
import { VisitorsReport } from "./reports/visitors.js";

/** The report of each kind of job. @type {Partial<Record<string, (props: ViewProps & {job: Job}) => Children>>} */
const REPORTS = {
  anomalies: AnomaliesReport,
  classify: ClassesReport,
  embed: EmbeddingReport,
  links: LinksReport,
  motifs: MotifsReport,
  roles: RolesReport,
  stitch: VisitorsReport,
};

/** @param {ViewProps} props */
export function Answers(props) {
  const { job } = props;
  const Report = job && (job.params.protocol === "paper" ? PaperReport : REPORTS[job.kind]);
  return html`<div class="answers"><div>
    ${h(NodePanel, props)}
    <div class="report">${job && Report ? h(Report, { ...props, job, key: job.id }) : h(Pictures, props)}</div>
  </div></div>`;
}
