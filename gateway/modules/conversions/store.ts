import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import type { Conversion } from './conversion.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    conversions: TableOf<Conversion, 'timeline'>;
  }
}

export const conversions = recordStore<Conversion>({ table: 'conversions', topic: 'conversion' });
