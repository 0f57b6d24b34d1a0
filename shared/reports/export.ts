import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { text } from '../contract/fields.js';
import { sheetFormat, wallClockIn, withSummary } from '../files/sheet/sheet.js';
import type { Span } from '../files/sheet/summary.js';
import { LANGUAGES } from '../text/language.js';

export const exportFeed = endpoint({
  method: 'POST',
  path: 'report/exports',
  summary: "Every row of a feed that matches the filter, as CSV or XLSX. It needs the feed's own permission",
  access: 'signedIn',
  body: z.object({
    feed: text(60).meta({ example: 'conversions' }),
    filter: z.record(z.string(), z.unknown()).optional(),
    format: sheetFormat,
    summary: withSummary,
    title: text(100).optional().meta({ description: "What the file calls itself, if not the feed's name" }),
    language: z.enum(LANGUAGES).default('en-AU').meta({ description: 'Of the summary' }),
    columns: z
      .array(
        z.object({
          key: text(60),
          header: text(100),
          labels: z.record(text(60), text(100)).optional().meta({ description: 'The words for each code' }),
        }),
      )
      .max(100)
      .optional()
      .meta({ description: 'These fields come first, under these headings. The rest follow' }),
    onlyColumns: z.boolean().optional().meta({ description: 'Leaves the rest out' }),
  }),
  reply: 'file',
});

/** The dates that a feed's filter names. Without any, its rows are as at today. */
export function spanOfFilter(filter: Record<string, unknown>, timeZone: string, now: Date): Span {
  const [from, to, valueDate, before] = ['from', 'to', 'valueDate', 'before'].map((key) => {
    const value = filter[key];
    return typeof value === 'string' && value ? value : undefined;
  });
  if (from ?? to) return { from, to };
  if (valueDate) return { from: valueDate, to: valueDate };
  return { asAt: before ? wallClockIn(timeZone)(before) : wallClockIn(timeZone)(now).slice(0, 10) };
}
