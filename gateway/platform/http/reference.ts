// The OpenAPI document as one page for people, with no script.
import { z } from 'zod';

interface Schema {
  readonly type?: string | string[];
  readonly format?: string;
  readonly description?: string;
  readonly enum?: unknown[];
  readonly required?: string[];
  readonly properties?: Record<string, Schema>;
  readonly items?: Schema;
  readonly anyOf?: Schema[];
}

type Content = { content?: Record<string, { schema: Schema }>; description?: string };

interface Operation {
  readonly summary: string;
  readonly description?: string;
  readonly parameters?: {
    name: string;
    in: string;
    required?: boolean;
    description?: string;
    schema: Schema;
  }[];
  readonly requestBody?: Content;
  readonly responses: Record<string, Content>;
}

const STYLE = `body{font:15px/1.5 system-ui,sans-serif;max-width:60rem;margin:2rem auto;padding:0 1rem;color:#16202c}
details{border-top:1px solid #dfe3e8;padding:.4rem 0}summary{cursor:pointer}code{font-size:.9em;overflow-wrap:anywhere}
ul{margin:.2rem 0}small{color:#5b6675}h3{font-size:1em;margin:.6rem 0 0}`;

const escape = (text = '') => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function typeOf({ type, format, enum: choices, items, anyOf }: Schema): string {
  if (anyOf) return [...new Set(anyOf.map(typeOf))].join(' or ');
  if (items) return `list of ${typeOf(items)}`;
  return choices?.join(' | ') ?? format ?? [type ?? 'object'].flat().join(' or ');
}

/** Where clients and staff get different shapes, this is the first: the client's. */
function fieldsOf({ properties, required, items, anyOf }: Schema, marksRequired: boolean): string {
  const inner = items ?? anyOf?.[0];
  if (inner) return fieldsOf(inner, marksRequired);
  const fields = Object.entries(properties ?? {}).map(([name, field]) => {
    const notes = [
      typeOf(field),
      marksRequired && required?.includes(name) && 'required',
      field.description,
    ].filter(Boolean);
    return `<li><code>${escape(name)}</code> <small>${escape(notes.join(', '))}</small>${fieldsOf(field, marksRequired)}</li>`;
  });
  return fields.length > 0 ? `<ul>${fields.join('')}</ul>` : '';
}

function sectionOf(
  method: string,
  path: string,
  { summary, description, parameters = [], requestBody, responses }: Operation,
): string {
  const part = (title: string, html: string) => html && `<h3>${title}</h3>${html}`;
  const schemaIn = (holder?: Content) => Object.values(holder?.content ?? {})[0]?.schema ?? {};
  const named = (each: (typeof parameters)[number]) => `${each.name} (${each.in})`;
  const asked = {
    properties: Object.fromEntries(
      parameters.map((each) => [named(each), { description: each.description, ...each.schema }]),
    ),
    required: parameters.filter((each) => each.required).map(named),
  };
  const refusals = Object.entries(responses).filter(([status]) => status !== '200');
  return `<details><summary><code><b>${method.toUpperCase()}</b> ${escape(path)}</code><br><small>${escape(summary)}</small></summary>
<p>${escape(description)}</p>${part('Parameters', fieldsOf(asked, true))}${part('Body', fieldsOf(schemaIn(requestBody), true))}
${part('Reply', fieldsOf(schemaIn(responses[200]), false))}
${part('Refusals', `<ul>${refusals.map(([status, { description: codes }]) => `<li>${status} <code>${escape(codes?.replaceAll('`', ''))}</code></li>`).join('')}</ul>`)}</details>`;
}

export function referencePage(document: object): string {
  const { paths } = z
    .object({ paths: z.record(z.string(), z.record(z.string(), z.custom<Operation>())) })
    .parse(document);
  const sorted = Object.entries(paths).sort(([one], [other]) => one.localeCompare(other));
  const services = [...new Set(sorted.map(([path]) => path.split('/')[2] ?? ''))];
  const sections = services.map((service) => {
    const calls = sorted.filter(([path]) => path.startsWith(`/api/${service}/`));
    return `<h2 id="${service}">${service}</h2>${calls.flatMap(([path, methods]) => Object.entries(methods).map(([method, operation]) => sectionOf(method, path, operation))).join('')}`;
  });
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>API reference</title><style>${STYLE}</style>
<main><h1>API reference</h1><p>Send an API key or an id token as <code>Authorization: Bearer</code>. Amounts and rates are decimal strings.
Give each command an <code>Idempotency-Key</code>, and it is safe to repeat. Programs can read <a href="/api/openapi.json">the OpenAPI document</a>.</p>
<nav>${services.map((service) => `<a href="#${service}">${service}</a>`).join(' · ')}</nav>${sections.join('')}</main></html>`;
}
