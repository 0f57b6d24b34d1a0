import { dateIn } from '#shared/calendar/zone';
import type { Regime } from '#shared/modules/compliance/due-diligence/regime';
import { regulatoryRefusals } from '#shared/modules/services/regulatory/transfer';
import type { FileContent } from '#gateway/platform/files/file';
import type { Reader } from '#gateway/platform/http/route';
import { tenantOf } from '../../parties/tenants/index.js';
import { goAmlOf } from './formats/goaml.js';
import { iftiDraOf } from './formats/ifti-dra.js';
import { formOf, inOwnLayout } from './formats/own-layout.js';
import { findSchema, problemsIn } from './schema.js';
import { getReport, type Report } from './store.js';

const SHOWN_PROBLEMS = 5;
/** The element that opens each transfer. */
const RECORD = { ifti: /^\s*<ifti-dra /, ptr: /^\s*<transaction>/ };

export function fileNameOf(
  {
    regime,
    referenceNo,
    createdAt,
    numberInDay,
  }: Pick<Report, 'regime' | 'referenceNo' | 'createdAt' | 'numberInDay'>,
  timeZone: string,
): string {
  if (regime === 'ptr') return `IFT-${referenceNo}.xml`;
  return `IFTI-DRA${dateIn(timeZone, createdAt).replaceAll('-', '')}${String(numberInDay).padStart(2, '0')}.xml`;
}

function describe(
  problems: Awaited<ReturnType<typeof problemsIn>>,
  content: Buffer,
  { regime, lines }: Report,
): string {
  const text = content.toString().split('\n');
  const shown = problems.slice(0, SHOWN_PROBLEMS).map(({ line, message }) => {
    const opened = text.slice(0, line).filter((each) => RECORD[regime].test(each)).length;
    return `${lines[opened - 1]?.referenceNo ?? 'The header'}: ${message}`;
  });
  const more = problems.length - shown.length;
  return [...shown, ...(more > 0 ? [`There are ${more} more.`] : [])].join(' ');
}

export async function exportReport(
  { read }: Reader,
  regime: Regime,
  id: string,
  format: 'regulator' | 'xml' | 'xlsx',
): Promise<FileContent> {
  const [report, tenant, schema] = await read(
    async (context) =>
      [
        await getReport(context, regime, id),
        await tenantOf(context),
        await findSchema(context, regime),
      ] as const,
  );
  if (format !== 'regulator') return inOwnLayout(report, tenant, format);
  const [form, name] = [formOf(report, tenant), fileNameOf(report, tenant.timeZone)];
  if (form === 'IFTI-E') throw regulatoryRefusals.noLodgementFile({ form });
  if (!tenant.settings.compliance.reportingEntityNumber) throw regulatoryRefusals.entityNumberNeeded();
  const content = regime === 'ptr' ? goAmlOf(report, tenant) : iftiDraOf(report, tenant, name);
  const file = { name, contentType: 'application/xml', content };
  const problems = schema ? await problemsIn(file, schema) : [];
  if (problems.length === 0) return file;
  throw regulatoryRefusals.failsSchema({
    reference: report.referenceNo,
    problems: describe(problems, content, report),
  });
}
