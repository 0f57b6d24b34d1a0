import {
  creditRefusals,
  FACILITY_COLUMNS,
  facilityTerms,
  MAX_FACILITY_ROWS,
  type FacilityTerms,
} from '#shared/modules/money/credit/contract';
import { Decimal } from '#shared/money/money';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { readRows, type ReadRow } from '#gateway/platform/files/table/read-rows';
import type { Reader } from '#gateway/platform/http/route';
import { tenantOf } from '../../../parties/tenants/index.js';
import { askForLimitApproval } from '../notices.js';
import { limitRequests } from '../store.js';
import { saveTerms } from './terms.js';

const HEADINGS = new Map<string, string>(
  Object.entries(FACILITY_COLUMNS).map(([field, { headings }]) => [field, headings[0]]),
);
const PROBLEMS: Readonly<Record<string, string>> = {
  limit: 'Give at most 12 digits and 2 decimals',
  fee: 'Give at most 12 digits and 2 decimals',
  maxTenorWeeks: 'Give a whole number of weeks, from 1 to 52',
};

const folded = (text: string) => text.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();

function termsIn({ values, problems }: ReadRow): FacilityTerms | undefined {
  const given = Object.entries(values).filter(
    ([field, value]) =>
      value !== '' && field !== 'client' && field !== 'currencyCode' && !problems.has(field),
  );
  const numbers = Object.fromEntries(given.map(([field, value]) => [field, Decimal(value).toFixed()]));
  // A cell that showed 9% and has lost its format holds 0.09, which would otherwise lend at a hundredth of the rate.
  for (const field of ['interestPercent', 'penaltyPercent'])
    if (numbers[field]?.startsWith('0.'))
      problems.set(
        field,
        'This looks like a fraction. Format the rates and the margin as plain numbers, with 9 for 9%',
      );
  const { data, error } = facilityTerms.safeParse({
    ...numbers,
    maxTenorWeeks: Number(numbers.maxTenorWeeks),
  });
  for (const field of error?.issues.map(({ path }) => String(path[0])) ?? [])
    if (!problems.has(field))
      problems.set(field, PROBLEMS[field] ?? 'Give a percentage from 0 to 100, with at most 2 decimals');
  return data;
}

export async function receiveFacilities({ read }: Reader, { files }: { files: readonly FileContent[] }) {
  const { baseCurrency } = await read(tenantOf);
  return readRows(files, {
    fields: Object.entries(FACILITY_COLUMNS),
    maxRows: MAX_FACILITY_ROWS,
    refusal: creditRefusals.facilityFileUnusable,
    currencyOf: () => baseCurrency,
  });
}

type FacilityFile = Awaited<ReturnType<typeof receiveFacilities>>;

export async function checkFacilities(context: ReadContext, { rows, ...file }: FacilityFile) {
  const { baseCurrency } = await tenantOf(context);
  const companies = await context.tx
    .selectFrom('companies')
    .select(['id', 'name', 'referenceNo'])
    .where('category', '=', 'enterprise')
    .where('archivedAt', 'is', null)
    .execute();
  const named = new Map<string, typeof companies>();
  for (const company of companies)
    for (const key of [company.referenceNo, company.name].map(folded))
      named.set(key, [...(named.get(key) ?? []), company]);

  const lineOf = new Map<string, number>();
  const checked = rows.map((given) => {
    const row = { ...given, problems: new Map(given.problems) };
    const { line, values, problems } = row;
    const [company, namesake] = named.get(folded(values.client ?? '')) ?? [];
    const refuse = (field: string, problem: string) => problems.has(field) || problems.set(field, problem);
    if (!company) refuse('client', 'No business client has this reference or name');
    else if (namesake) refuse('client', 'Several clients have this name. Give the reference');
    else if (lineOf.has(company.id)) refuse('client', `This client is also in row ${lineOf.get(company.id)}`);
    else lineOf.set(company.id, line);
    if (values.currencyCode && values.currencyCode !== baseCurrency)
      refuse('currencyCode', `Facilities are in ${baseCurrency}`);
    const terms = termsIn(row);
    const errors = [...problems].map(
      ([field, problem]) => `Row ${line}, ${HEADINGS.get(field)}: ${problem}.`,
    );
    return { line, values, errors, terms, companyId: company?.id ?? '', clientName: company?.name ?? '' };
  });
  return { ...file, rows: checked };
}

export async function importFacilities(context: CommandContext, file: FacilityFile) {
  const { name, rows } = await checkFacilities(context, file);
  const [error] = rows.flatMap((row) => row.errors);
  if (error) throw creditRefusals.facilityFileUnusable({ name, cause: error.slice(0, -1) });
  const waiting = [];
  for (const { companyId, terms } of rows.toSorted((one, other) =>
    one.companyId < other.companyId ? -1 : 1,
  )) {
    if (!terms) continue;
    await saveTerms(context, companyId, terms);
    if (await limitRequests.pending(context, companyId)) waiting.push(companyId);
  }
  if (waiting[0]) await askForLimitApproval(context, waiting[0], `each client in ${name}`);
  return { imported: rows.length };
}
