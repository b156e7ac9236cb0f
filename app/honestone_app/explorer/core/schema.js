// The options of uploads and jobs, as the service's OpenAPI document describes them.

import { send } from "./api.js";
import { useReply } from "./hooks.js";

/**
 * @typedef {object} Schema
 * @property {string} [type]
 * @property {string} [format]
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {string} [const]
 * @property {string[]} [enum]
 * @property {Schema} [items]
 * @property {Schema[]} [anyOf]
 * @property {string} [$ref]
 * @property {Fields} [properties]
 * @property {string[]} [required]
 */
/** @typedef {Record<string, Schema>} Fields */
/** @typedef {{post: {requestBody: {content: Record<string, {schema: Schema}>}}}} PathItem */
/** @typedef {{paths: Record<string, PathItem>, components: {schemas: Fields}}} OpenApi */
/** @typedef {{kind: string, method?: string, mayBeImplied: boolean, about: string, fields: Fields}} JobSchema */
/** @typedef {{upload: Fields, jobs: JobSchema[]}} Schemas */

/** A field that may be null, as its other type. @param {Fields} fields @returns {Fields} */
const plain = (fields = {}) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, { ...field.anyOf?.[0], ...field }]));

/** @param {OpenApi} document @returns {Schemas} */
function schemasIn({ paths, components }) {
  const bodyOf = (/** @type {string} */ path, /** @type {string} */ type) =>
    paths[path].post.requestBody.content[type].schema;
  const jobs = (bodyOf("/jobs", "application/json").anyOf ?? []).map(({ $ref = "" }) => {
    const request = components.schemas[$ref.slice($ref.lastIndexOf("/") + 1)];
    const { graph: _, kind, method, ...fields } = plain(request.properties);
    const about = request.description?.replace(/ The embedding is .*/, "") ?? "";
    const mayBeImplied = !request.required?.includes("method");
    return { kind: kind.const ?? "", method: method?.const, mayBeImplied, about, fields };
  });
  return { upload: plain(bodyOf("/graphs", "multipart/form-data").properties), jobs };
}

/** @type {Promise<Schemas> | undefined} */
let fetched;

/** @param {Call} call */
function fetchOnce(call) {
  fetched ??= send(/** @type {Call<OpenApi>} */ (call)).then(schemasIn, (error) => {
    fetched = undefined;
    throw error;
  });
  return fetched;
}

/** Undefined until the document has come. */
export const useSchemas = () => useReply({ method: "GET", address: "openapi.json" }, { sender: fetchOnce }).data;

/** The request for this kind and method. Without a method, the one that the service would choose.
 * @param {Schemas} schemas @param {string} kind @param {unknown} [method] */
export function jobSchema({ jobs }, kind, method) {
  const ofKind = jobs.filter((schema) => schema.kind === kind);
  const implied = ofKind.filter((schema) => schema.mayBeImplied);
  const usual = implied.find((schema) => schema.method === "hone-role") ?? implied[0];
  return ofKind.find((schema) => schema.method === method) ?? usual;
}
