import { z } from 'zod';

const months = z.int().min(1).max(120);

/** Part of the tenant's settings. Each has a default. */
export const complianceSettings = {
  /** The time between reviews of a client, by its risk rating. */
  reviewMonths: z
    .object({ low: months, medium: months, high: months })
    .default({ low: 36, medium: 24, high: 12 }),
};
