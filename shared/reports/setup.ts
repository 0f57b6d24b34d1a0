import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { listSource } from '../modules/compliance/screening/match.js';

/** In the order in which to take them. */
export const SETUP_STEPS = [
  'mail',
  'prices',
  'staff',
  'margins',
  'collectionAccount',
  'sanctionsList',
] as const;
export type SetupStep = (typeof SETUP_STEPS)[number];

export const getSetup = endpoint({
  method: 'GET',
  path: 'report/setup',
  summary: 'What the tenant still needs before it can do business',
  access: ['SYSTEM-SETTING.GLOBAL:update'],
  reply: z.object({
    missing: z.array(z.enum(SETUP_STEPS)),
    /** The lists of the tenant's country that are not loaded. */
    missingLists: z.array(listSource),
  }),
});
