import { stampOf, type SheetFormat, type SheetRow } from '#shared/files/sheet/sheet';
import { datedTitle, summaryRows, type Totals } from '#shared/files/sheet/summary';
import { writeSheet } from '#shared/files/sheet/write';
import type { DatasetName, ReportColumn } from '#shared/reports/contract';
import type { Period } from '#shared/reports/period';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { DATASET } from './datasets.js';
import type { Reader } from './plan.js';

export interface Report {
  readonly title: string;
  readonly columns: readonly ReportColumn[];
  readonly pages: AsyncGenerator<SheetRow[]>;
  addUp(): Promise<Totals>;
}

interface Wanted extends Period {
  readonly dataset: DatasetName;
  readonly format: SheetFormat;
  readonly summary?: boolean;
}

const CELL_KINDS = {
  text: 'text',
  code: 'text',
  date: 'date',
  moment: 'moment',
  number: 'number',
  sum: 'number',
} as const;

export function fileOf(
  read: Reader,
  report: Report,
  { dataset, from, to, format, summary: inCsv = false }: Wanted,
) {
  const { title, columns, pages } = report;
  const summary = async () =>
    summaryRows({
      title,
      span: DATASET[dataset].isAsAt ? { asAt: to } : { from, to },
      totals: await report.addUp(),
      exportedAt: await read(async (context) => stampOf(context.now, (await tenantOf(context)).timeZone)),
    });
  const headings = columns.map(({ header, kind }) => ({ header, kind: CELL_KINDS[kind] }));
  return writeSheet(datedTitle(title, { from, to }), format, headings, pages, { summary, inCsv });
}
