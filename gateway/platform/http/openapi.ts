import { z } from 'zod';
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from 'zod-openapi';
import { reaches } from '#shared/access/permissions';
import type { Endpoint } from '#shared/contract/endpoint';
import { refusals, type RefusalKind } from '#shared/contract/refusal';
import { schemaFor } from '#shared/contract/reply';

const problem = z
  .object({
    status: z.int(),
    code: z.string(),
    title: z.string(),
    detail: z.string(),
    errors: z.record(z.string(), z.array(z.string())),
  })
  .meta({ id: 'Problem' });

const paging = z
  .object({ next: z.string().nullable(), limit: z.int(), total: z.int().optional() })
  .meta({ id: 'Paging' });
const binary = z.string().meta({ format: 'binary' });

function successOf({ reply, paged, access }: Endpoint) {
  if (reply === 'file')
    return { description: 'The file', content: { 'application/octet-stream': { schema: binary } } };
  const audiences = (['client', 'staff'] as const).filter((audience) => reaches(access, audience));
  const schemas = [...new Set(audiences.map((audience) => schemaFor(reply, audience)))];
  const data = schemas.length === 1 && schemas[0] ? schemas[0] : z.union(schemas);
  const schema = paged ? z.object({ data: z.array(data), paging }) : z.object({ data });
  const description = schemas.length > 1 ? 'Clients get the first shape, and staff the second' : 'Done';
  return { description, content: { 'application/json': { schema } } };
}

const takesVersion = ({ body }: Endpoint) => body instanceof z.ZodObject && 'expectedVersion' in body.shape;

function failuresOf(endpoint: Endpoint) {
  const kinds: RefusalKind[] = [refusals.invalidInput, refusals.tooFast, ...(endpoint.refusals ?? [])];
  if (endpoint.access !== 'public') kinds.push(refusals.notSignedIn, refusals.noPermission);
  if (endpoint.params) kinds.push(refusals.notFound);
  if (endpoint.method !== 'GET') kinds.push(refusals.keyReused);
  if (endpoint.method !== 'GET' && endpoint.params) kinds.push(refusals.wrongStatus);
  if (endpoint.method !== 'GET' && (endpoint.params ?? takesVersion(endpoint)))
    kinds.push(refusals.changedSinceRead);

  const statuses = [...new Set(kinds.map((kind) => kind.rule.status))];
  const codesOf = (status: number) =>
    kinds.filter((kind) => kind.rule.status === status).map((kind) => `\`${kind.code}\``);
  const content = { 'application/problem+json': { schema: problem } };
  return Object.fromEntries(
    statuses.map((status) => [status, { description: codesOf(status).join(', '), content }]),
  );
}

function requestBodyOf({ body, uploads }: Endpoint) {
  const fields = body instanceof z.ZodObject ? body : z.object({});
  if (uploads)
    return { content: { 'multipart/form-data': { schema: fields.extend({ files: z.array(binary) }) } } };
  return body && { content: { 'application/json': { schema: body } } };
}

function operationOf(endpoint: Endpoint): ZodOpenApiOperationObject {
  const { method, path, summary, access, params, query } = endpoint;
  return {
    summary,
    description: typeof access === 'string' ? undefined : `Needs one of: ${access.join(', ')}`,
    tags: path.split('/').slice(0, 1),
    security: access === 'public' ? [] : [{ idToken: [] }],
    requestParams: {
      ...(params && { path: params }),
      ...(query && { query }),
      ...(method !== 'GET' && { header: z.object({ 'Idempotency-Key': z.string().max(255).optional() }) }),
    },
    requestBody: requestBodyOf(endpoint),
    responses: { 200: successOf(endpoint), ...failuresOf(endpoint) },
  };
}

export function describeApi(endpoints: readonly Endpoint[]): object {
  const paths: ZodOpenApiPathsObject = {};
  for (const endpoint of endpoints) {
    const path = `/api/${endpoint.path}`;
    paths[path] = { ...paths[path], [endpoint.method.toLowerCase()]: operationOf(endpoint) };
  }
  return createDocument({
    openapi: '3.1.0',
    info: { title: 'Crossrate', version: '1' },
    components: { securitySchemes: { idToken: { type: 'http', scheme: 'bearer' } } },
    paths,
  });
}
