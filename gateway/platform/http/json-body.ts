import express, { type Request, type Response } from 'express';
import { refusals } from '#shared/contract/refusal';

const MAX_BODY_BYTES = 1024 * 1024;
const MAX_DEPTH = 32;

const rawBodies = new WeakMap<object, Buffer>();
const json = express.json({
  limit: MAX_BODY_BYTES,
  type: () => true,
  verify: (request, _, bytes) => void rawBodies.set(request, bytes),
});

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((each) => isDeeperThan(levels - 1, each));
}

/** Fills `request.body`. Deep nesting is refused here, since it would exhaust the stack of whatever walked it next. */
export async function readJsonBody(request: Request, response: Response): Promise<void> {
  await new Promise((resolve, reject) =>
    json(request, response, (error?: Error) => (error ? reject(error) : resolve(null))),
  );
  if (isDeeperThan(MAX_DEPTH, request.body)) throw refusals.tooDeep({ limit: MAX_DEPTH });
}

/** The body as it was sent. */
export function rawBodyOf(request: Request): Buffer {
  return rawBodies.get(request) ?? Buffer.alloc(0);
}
