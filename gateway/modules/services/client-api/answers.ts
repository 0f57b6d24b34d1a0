import { redating } from '#gateway/platform/time/rewind';

export const answers = [redating({ table: 'webhook_deliveries', columns: ['next_at'] })];
