import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { decimal } from '../contract/reply.js';

export const getFigures = endpoint({
  method: 'GET',
  path: 'report/dashboard',
  summary:
    "Today's figures, of those areas in which the caller works. Values are in the base currency, at the mid",
  access: ['CLIENT-MANAGEMENT.COMPANY:read', 'CLIENT-SERVICE.STATEMENT:read'],
  reply: z.array(
    z.object({ id: z.string(), label: z.string(), count: z.number().nullable(), value: decimal.nullable() }),
  ),
});
