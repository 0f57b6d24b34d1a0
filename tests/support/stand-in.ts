import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { parse } from 'yaml';
import { referenceFolder } from './reference';

/** The vendors write `maximum` for a length, and an unknown field is a mistake even where they would ignore it. */
function tightened(node) {
  if (Array.isArray(node)) return node.map(tightened);
  if (typeof node !== 'object' || node === null) return node;
  const { maximum, ...rest } = node;
  const limit = { string: 'maxLength', array: 'maxItems' }[node.type] ?? 'maximum';
  return {
    ...Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, tightened(value)])),
    ...(maximum !== undefined && { [limit]: maximum }),
    ...(node.type === 'object' && node.properties && { additionalProperties: false }),
  };
}

function matchOf(template, path) {
  const match = new RegExp(`^${template.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`).exec(path);
  return match && { ...match.groups };
}

/** Gives what is wrong with a request by an OpenAPI file of the reference data. Without that data, nothing is. */
export function openApi(file) {
  if (!referenceFolder) return () => [];
  const { paths, components } = tightened(
    parse(fs.readFileSync(`${referenceFolder}/banking/schemas/${file}`, 'utf8')),
  );
  const ajv = addFormats(new Ajv({ strict: false, logger: false, allErrors: true }));
  const compiled = new Map();
  const problemsOf = (name, schema, value) => {
    if (!compiled.has(schema))
      compiled.set(schema, ajv.compile({ ...schema, components: { schemas: components.schemas } }));
    const isValid = compiled.get(schema);
    return isValid(value) ? [] : [`${name}: ${ajv.errorsText(isValid.errors)}`];
  };
  return ({ method, path, query, headers, body }) => {
    const template = Object.keys(paths).find(
      (each) => matchOf(each, path) && paths[each][method.toLowerCase()],
    );
    if (!template) return [`${method} ${path} is not described`];
    const operation = paths[template][method.toLowerCase()];
    const parameters = [...(paths[template].parameters ?? []), ...(operation.parameters ?? [])].map((each) =>
      each.$ref ? components.parameters[each.$ref.split('/').at(-1)] : each,
    );
    const problems = parameters.flatMap(({ name, in: place, required, schema }) => {
      const value = {
        path: matchOf(template, path)[name],
        query: query[name],
        header: headers[name.toLowerCase()],
      }[place];
      if (value === undefined) return required ? [`${name} is missing`] : [];
      return problemsOf(name, schema, schema.type === 'integer' ? Number(value) : value);
    });
    for (const name of Object.keys(query))
      if (!parameters.some((each) => each.name === name)) problems.push(`${name} is not described`);
    const content = operation.requestBody?.content;
    if (!content) return body === undefined ? problems : [...problems, 'it takes no body'];
    const schema = content[headers['content-type']]?.schema;
    return [...problems, ...(schema ? problemsOf('body', schema, body) : ['wrong content type'])];
  };
}

/**
 * A vendor's HTTP service on loopback. `routes` maps `METHOD /path/{id}` to a function that gives `[status, body]`, and
 * `described` maps a path's prefix to the OpenAPI check of the requests below it.
 */
export abstract class StandIn {
  url;
  requests = [];
  /** What the OpenAPI files find wrong. */
  invalid = [];
  routes = {};
  described = {};
  private faults = [];
  private server = createServer((request, response) => void this.serve(request, response));

  async start() {
    this.server.keepAliveTimeout = 0;
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  async stop() {
    this.hangUp();
    await new Promise((resolve) => this.server.close(resolve));
  }

  hangUp() {
    this.server.closeAllConnections();
  }

  /** Handles the next request that matches in the test's own way: `fault({ carryOut, answer })`. */
  onNext(pattern, fault) {
    this.faults.push({ pattern, fault });
  }

  count(pattern) {
    return this.requests.filter(({ line }) => pattern.test(line)).length;
  }

  /** A reply for a request that is not let in. */
  abstract refusalOf(request);

  private async serve(incoming, response) {
    const { method, headers } = incoming;
    const { pathname: path, searchParams } = new URL(incoming.url, this.url);
    const raw = await text(incoming);
    const body =
      raw === ''
        ? undefined
        : raw.startsWith('{')
          ? JSON.parse(raw)
          : Object.fromEntries(new URLSearchParams(raw));
    const request = {
      line: `${method} ${path}`,
      method,
      path,
      headers,
      raw,
      body,
      query: Object.fromEntries(searchParams),
    };
    this.requests.push(request);
    const [prefix, check] = Object.entries(this.described).find(([each]) => path.startsWith(each)) ?? [];
    if (check)
      this.invalid.push(
        ...check({ ...request, path: path.slice(prefix.lastIndexOf('/')) }).map(
          (problem) => `${request.line}: ${problem}`,
        ),
      );

    const answer = (status, content?, more = {}) =>
      response
        .writeHead(status, { 'Content-Type': 'application/json', ...more })
        .end(typeof content === 'string' ? content : JSON.stringify(content));
    const carryOut = () => {
      const route = Object.keys(this.routes).find((each) => matchOf(each, request.line));
      return (
        this.refusalOf(request) ??
        (route ? this.routes[route]({ ...request, ...matchOf(route, request.line) }) : [404])
      );
    };
    const index = this.faults.findIndex(({ pattern }) => pattern.test(request.line));
    if (index < 0) answer(...carryOut());
    else this.faults.splice(index, 1)[0].fault({ carryOut, answer });
  }
}

/** The ways in which a call that took effect can fail to say so. */
export const lostAnswers = (timeOut) => [
  ['a time-out', ({ carryOut }) => carryOut() && timeOut()],
  ['a 500', ({ carryOut, answer }) => carryOut() && answer(500, {})],
  ['a malformed reply', ({ carryOut, answer }) => carryOut() && answer(202, '<html>')],
];
