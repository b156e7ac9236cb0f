// Any kind of job with any of its options, as the OpenAPI document lists them.

import { GET, POST } from "../core/api.js";
import { bytes } from "../core/format.js";
import { graphInWords } from "../core/graphs.js";
import { useAction, useReply } from "../core/hooks.js";
import { h, html, useState } from "../core/html.js";
import { PAGE, useList } from "../core/lists.js";
import { linkTo } from "../core/place.js";
import { jobSchema, useSchemas } from "../core/schema.js";
import { submitted } from "../widgets/action.js";
import { asJson, asText, Field, namedIn } from "../widgets/field.js";
import { FocusedHeading } from "../widgets/focused.js";
import { Problem, Prose } from "../widgets/loaded.js";
import { ShowRequest } from "../widgets/request.js";
import { chosenParams, EARLIER_JOBS, runInWords } from "./describe.js";
import { jobCall, kindsFor, startAndShow, verbOf } from "./start.js";

/** @import { Schemas } from "../core/schema.js" */
/** @import { Choice } from "../widgets/field.js" */
/** @import { RunsProps } from "./start.js" */

const LAST_FIELDS = [...EARLIER_JOBS, "seed", "alias"];
const METHOD = { description: "How nodes become vectors. Each method has options of its own." };

/** The choices for each option that names an earlier job. @param {RunsProps} props @param {Schemas} schemas @param {string} kind */
function useEarlierJobs({ jobs, catalogue }, schemas, kind) {
  const ofKind = useList(GET("/jobs", { kind, status: "succeeded", limit: PAGE })).items;
  /** @param {Job} job @returns {Choice} */
  function choice(job) {
    const graph = catalogue.graphs.find(({ id }) => id === job.graph);
    const names = catalogue.aliases.filter((alias) => alias.job === job.id).map(({ name }) => `${name}: `);
    return [job.id, `${names.join("")}${graph ? graphInWords(graph) : job.graph}, ${runInWords(schemas, job)}`];
  }
  const models = ofKind.filter(({ files }) => Object.keys(files).length).map(choice);
  const embeddings = jobs.filter((job) => job.kind === "embed" && job.status === "succeeded").map(choice);
  return /** @type {Record<string, Choice[]>} */ ({ model: models, previous: models, embedding: embeddings });
}

/** @param {{estimate: Api<"Estimate">}} props */
function Estimate({ estimate: { memory_bytes, fits, advice } }) {
  return html`<span class=${fits ? "note" : "warning"}>
    It needs about ${bytes(memory_bytes)} of memory. ${h(Prose, { text: advice ?? "" })}
  </span>`;
}

/** @param {RunsProps & {schemas: Schemas, like?: Job}} props */
function Form({ schemas, like, ...props }) {
  const [kind, setKind] = useState(like?.kind ?? kindsFor(props.graph)[0]);
  const given = Object.fromEntries(like ? chosenParams(schemas, like) : []);
  const [texts, setTexts] = useState(
    Object.fromEntries(Object.entries(given).map(([name, value]) => [name, asText(value)])),
  );
  const earlier = useEarlierJobs(props, schemas, kind);

  const methods = schemas.jobs.flatMap((schema) => (schema.kind === kind && schema.method) || []);
  const method = texts.model ? "" : texts.method; // a model brings its own
  const { about, fields } = jobSchema(schemas, kind, method);
  const names = Object.keys(fields)
    .filter((name) => fields[name].type !== "object") // labels are added to the graph, as a file
    .sort((one, other) => LAST_FIELDS.indexOf(one) - LAST_FIELDS.indexOf(other));
  const filled = names
    .filter((name) => texts[name]?.trim())
    .map((name) => [name, asJson(fields[name], texts[name].trim())]);
  const labels = like?.kind === kind ? given.labels : undefined;
  const params = { kind, method: method || undefined, labels, ...Object.fromEntries(filled) };

  const call = jobCall(props.graph.id, params);
  const estimate = useReply(POST("/jobs/estimate", call.body), { delay: 300 });
  const [tried, setTried] = useState("");
  const starting = useAction(() => {
    setTried(JSON.stringify(params));
    return startAndShow(props, params);
  });
  const error = (tried === JSON.stringify(params) && starting.error) || estimate.error;

  /** @param {string} name @param {Partial<import("../widgets/field.js").FieldProps>} [own] */
  const field = (name, own) =>
    h(Field, {
      key: name,
      name,
      schema: fields[name],
      value: texts[name] ?? "",
      onChange: (value) => setTexts((old) => ({ ...old, [name]: value })),
      choices: earlier[name],
      blank: name in earlier ? "none" : texts.model && name !== "alias" ? "as the model" : undefined,
      isBlamed: namedIn(error?.message ?? "").includes(name),
      ...own,
    });

  /** @param {string} own */
  function kindButton(own) {
    const onClick = () => {
      setKind(own);
      setTexts({});
    };
    return html`<button type="button" aria-pressed=${own === kind} onClick=${onClick}>${verbOf(own)}</button>`;
  }
  const others = schemas.jobs.map((schema) => schema.kind).filter((own) => own !== "stitch");
  const methodField = {
    schema: { ...METHOD, enum: methods },
    blank: jobSchema(schemas, kind).method,
  };

  return html`<form onSubmit=${submitted(starting.run)}>
    ${h(FocusedHeading, { text: "Run with options" })}
    <div class="row" role="group" aria-label="Kind of job">
      ${[...new Set([...kindsFor(props.graph), ...others])].map(kindButton)}
    </div>
    <p class="note">${about}</p>
    <div class="fields">
      ${methods.length > 0 && !texts.model && field("method", methodField)} ${names.map((name) => field(name))}
    </div>
    <div class="row actions pinned">
      ${h(Problem, { error })}
      <button class="primary" aria-disabled=${starting.busy}>Start</button>
      <a class="button" href=${linkTo({ form: null })}>Close</a>
      ${estimate.data && h(Estimate, { estimate: estimate.data })}
    </div>
    ${h(ShowRequest, { calls: [call] })}
  </form>`;
}

/** @param {RunsProps & {like?: Job}} props `like` is a run whose options it begins with. */
export function RunForm(props) {
  const schemas = useSchemas();
  return schemas ? h(Form, { ...props, schemas }) : null;
}
