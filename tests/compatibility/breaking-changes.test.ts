import { expect, test } from 'vitest';
import { z } from 'zod';
import { endpoint } from '#shared/contract/endpoint';
import { describeApi } from '#gateway/platform/http/openapi';
import { breakingChanges } from './breaking-changes';

const body = { amount: z.string().max(20), side: z.enum(['buy', 'sell']), note: z.string().optional() };
const row = {
  id: z.string(),
  status: z.enum(['open', 'done']),
  legs: z.array(z.object({ rate: z.string() })),
};

const apiWith = (changes) =>
  describeApi([
    endpoint({
      method: 'POST',
      path: changes.path ?? 'deals',
      summary: 'Deal',
      access: 'signedIn',
      query: z.object({ limit: z.int().max(changes.limit ?? 100) }),
      body: z.object({ ...body, ...changes.body }),
      reply: z.object({ ...row, ...changes.row }),
    }),
  ]);

test.each([
  [{ path: 'trades' }, 'POST /api/deals is gone'],
  [{ limit: 50 }, 'parameters.limit has a stricter maximum'],
  [{ body: { note: z.string() } }, 'body.note is now required'],
  [{ body: { amount: z.number() } }, 'body.amount no longer takes string'],
  [{ body: { side: z.enum(['buy']) } }, 'body.side no longer takes sell'],
  [{ row: { id: z.string().nullable() } }, 'reply.data.id can now be null'],
  [{ row: { id: z.string().optional() } }, 'reply.data.id can now be absent'],
  [{ row: { status: z.enum(['open', 'closed']) } }, 'reply.data.status has lost done'],
  [{ row: { legs: z.array(z.object({ price: z.string() })) } }, 'reply.data.legs[].rate is gone'],
])('change %# is a break', (changes, words) => {
  expect(breakingChanges(apiWith({}), apiWith(changes))).toEqual([expect.stringContaining(words)]);
});

test('taking more and giving more is no break', () => {
  const wider = apiWith({
    limit: 200,
    body: { amount: z.union([z.string().max(30), z.number()]), memo: z.string().optional() },
    row: { fee: z.string(), status: z.enum(['open', 'held', 'done']) },
  });
  expect(breakingChanges(apiWith({}), wider)).toEqual([]);
});
