import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { text } from '../contract/fields.js';
import { sheetFormat } from '../files/sheet/sheet.js';

export const exportFeed = endpoint({
  method: 'POST',
  path: 'report/exports',
  summary: "Every row of a feed that matches the filter, as CSV or XLSX. It needs the feed's own permission",
  access: 'signedIn',
  body: z.object({
    feed: text(60).meta({ example: 'conversions' }),
    filter: z.record(z.string(), z.unknown()).optional(),
    format: sheetFormat,
    columns: z
      .array(z.object({ key: text(60), header: text(100) }))
      .max(100)
      .optional()
      .meta({ description: 'These fields come first, under these headings. The rest follow' }),
  }),
  reply: 'file',
});
