import { redating } from '#gateway/platform/time/rewind';

export const answers = [redating({ table: 'connections', columns: ['last_success_at', 'announced_at'] })];
