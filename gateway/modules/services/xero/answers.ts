import { redating } from '#gateway/platform/time/rewind';

export const answers = [
  redating({ table: 'accounting_links', columns: ['refreshing_until', 'paused_until'] }),
  redating({ table: 'accounting_feeds', columns: ['due_at'] }),
];
