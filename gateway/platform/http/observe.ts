import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import type { Logger } from 'pino';
import type { Metrics } from '../metrics.js';

export const REQUEST_ID = 'X-Request-Id';

/** Gives each call an id, and times it. The log has the route's pattern, never the address, whose query can hold a name. */
export function observe(log: Logger, metrics: Metrics): RequestHandler {
  return (request, response, next) => {
    const requestId = /^[\w-]{8,64}$/.exec(request.get(REQUEST_ID) ?? '')?.[0] ?? randomUUID();
    const stop = metrics.requestSeconds.startTimer();
    response.set(REQUEST_ID, requestId).once('close', () => {
      const [{ method }, { statusCode: status }] = [request, response];
      const seconds = stop({
        kind: method === 'GET' ? 'read' : 'command',
        outcome: status >= 500 ? 'failed' : status >= 400 ? 'refused' : 'done',
      });
      const route = (request.route as { path?: string } | undefined)?.path;
      log.info({ requestId, method, route, status, ms: Math.round(seconds * 1000) }, 'Answered');
    });
    next();
  };
}
