import type { Request, RequestHandler, Response } from 'express';
import { z } from 'zod';
import type { Audience } from '#shared/access/permissions';
import { nameOf, type Endpoint } from '#shared/contract/endpoint';
import { text } from '#shared/contract/fields';
import { Refusal, refusals } from '#shared/contract/refusal';
import { schemaFor } from '#shared/contract/reply';
import { languageOf } from '#shared/text/language';
import { may, mayVisit, type Identity, type SignedInUser } from '../actor.js';
import { reasonIn } from '../commands/audit.js';
import type { Runner } from '../commands/runner.js';
import { fingerprintOf, type FileContent, type FileStream } from '../files/file.js';
import { noteSender } from '../files/reading-turns.js';
import { sendFile } from '../files/send.js';
import { receiveUploads } from '../files/uploads.js';
import { parseInput } from './input.js';
import { rawBodyOf, readJsonBody } from './json-body.js';
import type { RateLimit } from './rate-limit.js';
import type { Call, Page, Reader, Route, Visit } from './route.js';

export interface HttpServices {
  readonly identity: Identity;
  readonly runner: Runner;
  readonly rateLimit: RateLimit;
}

const conventions = z.object({ 'Idempotency-Key': text(255).optional(), crossTenantId: text(60).optional() });

/** The steps of every request, in order: who, how often, may they, is the input good, then the route's own work. */
export function serveRoute(route: Route, services: HttpServices): RequestHandler {
  return async (request, response) => {
    const reply =
      route.kind === 'public'
        ? await servePublic(route, request, response, services)
        : await servePrivate(route, request, response, services);
    if (route.endpoint.reply !== 'file') return void response.json(reply);
    await sendFile(response, reply as FileContent | FileStream);
  };
}

async function servePublic(
  route: Route & { kind: 'public' },
  request: Request,
  response: Response,
  { identity, rateLimit }: HttpServices,
) {
  await rateLimit.consume(request.ip ?? 'unknown');
  const input = await readInput(route.endpoint, request, response);
  // An employee who has switched tenant is still on their own tenant's host, and needs the other's branding.
  const reader = request.method === 'GET' ? await identity.authenticate(bearerOf(request)) : undefined;
  const tenantId = reader?.tenantId ?? (await identity.tenantOf(request.hostname, request.get('X-Tenant')));
  if (tenantId === undefined) throw refusals.notFound();
  const wire = {
    rawBody: rawBodyOf(request),
    header: (name: string) => request.get(name),
  };
  return replyOf(
    route.endpoint,
    'client',
    await route.serve(visitOf(request, tenantId), input as never, wire),
  );
}

function bearerOf(request: Request): string {
  return /^Bearer (.+)$/i.exec(request.get('Authorization') ?? '')?.[1] ?? '';
}

function visitOf(request: Request, tenantId: string): Visit {
  return {
    tenantId,
    address: request.ip ?? 'unknown',
    userAgent: (request.get('User-Agent') ?? '').slice(0, 300),
  };
}

async function servePrivate(
  route: Exclude<Route, { kind: 'public' }>,
  request: Request,
  response: Response,
  services: HttpServices,
) {
  const { endpoint } = route;
  const { identity, rateLimit } = services;
  const runner = route.worksAtAnyTime ? services.runner.atAnyTime : services.runner;
  const actor = await identity.authenticate(bearerOf(request));
  await rateLimit.consume(actor?.id ?? request.ip ?? 'unknown');
  if (!actor) throw refusals.notSignedIn();

  const action = nameOf(endpoint);
  try {
    if (actor.mustEnrol && !endpoint.beforeEnrolment) throw refusals.authenticatorNeeded();
    if (!may(actor, endpoint.access)) throw refusals.noPermission();
    const given = {
      'Idempotency-Key': request.get('Idempotency-Key'),
      crossTenantId: request.query.crossTenantId,
    };
    const { 'Idempotency-Key': key, crossTenantId } = parseInput(conventions, given, actor.language);
    const tenantId = await enterTenant(runner, actor, action, crossTenantId);
    const input = await readInput(endpoint, request, response);
    for (const { content } of input.files ?? [])
      noteSender(content, { tenantId, party: actor.companyId ?? actor.id });
    const reply = async (result: unknown) => replyOf(endpoint, actor.kind, await result);

    if (route.kind === 'confidential') {
      const call: Call = {
        ...visitOf(request, tenantId),
        actor,
        read: (query) => runner.read(tenantId, actor, query),
        run: (command) => runner.run({ tenantId, actor, action }, command),
      };
      return await reply(route.serve(call, input as never));
    }
    const acting =
      tenantId === actor.tenantId ? actor : { ...actor, id: await identity.idIn(tenantId, actor.id) };
    const reader: Reader = { tenantId, actor: acting, read: (query) => runner.read(tenantId, acting, query) };
    const ready = route.prepare ? await route.prepare(reader, input as never) : input;
    if (route.kind === 'read')
      return await runner.read(tenantId, acting, (context) => reply(route.serve(context, ready as never)));
    const idempotency =
      key === undefined ? undefined : { key, input: { ...input, files: input.files?.map(fingerprintOf) } };
    const values = [input.params, input.body].flatMap((part): unknown[] => Object.values(part ?? {}));
    const reason = reasonIn(input.body);
    return await runner.run({ tenantId, actor: acting, action, idempotency, values, reason }, (context) =>
      reply(route.serve(context, ready as never)),
    );
  } catch (error) {
    if (error instanceof Refusal && error.rule.status === 403) {
      await runner.audit(actor.tenantId, {
        actor,
        action,
        outcome: 'denied',
        details: { code: error.code, path: request.path },
      });
    }
    throw error;
  }
}

/** Acting in another tenant needs a grant, and even a read there goes into that tenant's audit log. */
async function enterTenant(
  runner: Runner,
  actor: SignedInUser,
  action: string,
  tenantId = actor.tenantId,
): Promise<string> {
  if (tenantId === actor.tenantId) return tenantId;
  if (!mayVisit(actor, tenantId)) throw refusals.noPermission();
  await runner.audit(tenantId, { actor, action, outcome: 'done', details: { fromTenantId: actor.tenantId } });
  return tenantId;
}

async function readInput(endpoint: Endpoint, request: Request, response: Response) {
  const language = languageOf(request.get('Accept-Language'));
  const params = endpoint.params && parseInput(endpoint.params, request.params, language);
  const query = endpoint.query && parseInput(endpoint.query, request.query, language);
  const files =
    endpoint.uploads && (await receiveUploads(request, response, endpoint.uploads, endpoint.uploadLimits));
  if (endpoint.body && !endpoint.uploads) await readJsonBody(request, response);
  const body = endpoint.body && parseInput(endpoint.body, request.body ?? {}, language);
  return { params, query, body, files };
}

/** Parsing through the audience's schema is what keeps staff fields from ever reaching a client. */
function replyOf({ reply, paged }: Endpoint, audience: Audience, result: unknown): unknown {
  if (reply === 'file') return result;
  const schema = schemaFor(reply, audience);
  if (!paged) return { data: schema.parse(result) };
  const { rows, paging } = result as Page;
  return { data: rows.map((row) => schema.parse(row)), paging };
}
