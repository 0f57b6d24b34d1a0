import { redating } from '#gateway/platform/time/rewind';

export const answers = [redating({ table: 'lists', columns: ['attempted_at', 'checked_at'] })];
