import { randomUUID } from 'node:crypto';
import {
  clientRefusals,
  companyProfile,
  type CompanyProfile,
  type CompanyStatus,
  type CompanyStep,
} from '#shared/modules/parties/clients/contract';
import { refusals } from '#shared/contract/refusal';
import { companyActedFor } from '#gateway/platform/acting-for';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { precompiled } from '#gateway/platform/db/precompiled';
import { proposalStore } from '#gateway/platform/proposals/store';
import { proposesItself, stepsOf } from '#gateway/platform/proposals/watch';

import { timelineEntry, type TimelineEntry } from '#gateway/platform/records/lifecycle';
import { newReference, referencesIn, remnantsIn } from '#gateway/platform/records/reference';

/** A client. An individual is a company of one. */
export interface Company {
  readonly id: string;
  readonly referenceNo: string;
  readonly name: string;
  readonly category: 'enterprise' | 'individual';
  readonly countryCode: string;
  readonly status: CompanyStatus;
  /** A company in default may still pay money in, but starts nothing new. */
  readonly stoppedFor: 'overdueDeal' | 'unmetCall' | 'unpaidLoss' | 'declared' | null;
  readonly profile: CompanyProfile;
  /** The changes of its status. Only staff see them. */
  readonly history: readonly TimelineEntry<CompanyStep>[];
  readonly accountManagerId: string | null;
  readonly archivedAt: Date | null;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    companies: TableOf<Company, 'profile' | 'history'>;
  }
}

export const enteredCompanies = proposalStore(['company'], {
  refusals: { made: clientRefusals.enteredByYou },
});

const asSubject = (company: Company) => ({ ...company, companyId: company.id, timeline: company.history });

/** One that came from an application has had its second person there. */
export const wasEntered = ({ history }: Company) => history.some(({ step }) => step === 'entered');

const watch = proposesItself<ReturnType<typeof asSubject>>(enteredCompanies, {
  rejectedBy: ['archived'],
  waitOf: (company) =>
    company.status === 'pendingApproval' && wasEntered(company)
      ? {
          madeBy: stepsOf(company, 'entered'),
          summary: `Take on ${company.name}`,
          figures: { Country: company.countryCode },
        }
      : undefined,
});

export type NewCompany = Pick<Company, 'name' | 'category' | 'countryCode'> & {
  readonly profile?: Partial<CompanyProfile>;
  readonly accountManagerId?: string | null;
};

/** The profile's own fields among the changes, and null for any that it never had. */
export function profileWith(
  profile: Partial<CompanyProfile>,
  changes: Partial<CompanyProfile>,
): CompanyProfile {
  const fields = companyProfile.keyof().options;
  const valueOf = (field: keyof CompanyProfile) =>
    (changes[field] === undefined ? profile[field] : changes[field]) ?? null;
  return Object.fromEntries(fields.map((field) => [field, valueOf(field)])) as CompanyProfile;
}

export async function insertCompany(
  context: CommandContext,
  { name, category, countryCode, profile = {}, accountManagerId = null }: NewCompany,
  status: 'active' | 'pendingApproval',
  step: 'created' | 'entered' = 'created',
): Promise<Company> {
  const company: Company = {
    id: randomUUID(),
    referenceNo: newReference('CL'),
    name,
    category,
    countryCode,
    status,
    stoppedFor: null,
    profile: profileWith({}, profile),
    history: [timelineEntry(step, context)],
    accountManagerId,
    archivedAt: null,
    createdAt: context.now,
  };
  await context.tx
    .insertInto('companies')
    .values({ ...company, ...jsonOf(company) })
    .execute();
  context.changed({ type: 'company.created', id: company.id, ownerId: company.id, after: company });
  await watch(context, null, asSubject(company));
  return company;
}

/** A client that is active from the start. Applicants come through `onboardCompany`. */
export function createCompany(context: CommandContext, details: NewCompany): Promise<Company> {
  return insertCompany(context, details, 'active');
}

const jsonOf = ({ profile, history }: Company) => ({
  profile: JSON.stringify(profile),
  history: JSON.stringify(history),
});

/** `verb` names the event. The company must be locked. */
export async function saveCompany(
  context: CommandContext,
  verb: string,
  before: Company,
  after: Company,
): Promise<Company> {
  const { id, name, countryCode, status, stoppedFor, accountManagerId, archivedAt } = after;
  await context.tx
    .updateTable('companies')
    .set({ name, countryCode, status, stoppedFor, accountManagerId, archivedAt, ...jsonOf(after) })
    .where('id', '=', id)
    .execute();
  const audited = ({ history, profile, ...company }: Company) => ({
    ...company,
    ...profile,
    reason: history.at(-1)?.note,
  });
  context.changed({
    type: `company.${verb}`,
    id,
    ownerId: id,
    before: audited(before),
    after: audited(after),
  });
  await watch(context, asSubject(before), asSubject(after));
  return after;
}

const companyById = precompiled((tx, id: string) =>
  tx.selectFrom('companies').selectAll().where('id', '=', id),
);

export async function getCompany({ tx }: ReadContext, id: string): Promise<Company> {
  const [company] = await companyById(tx, id);
  if (!company) throw refusals.notFound();
  return company;
}

/** No client goes back to pending, so once this is true it stays true. */
export async function hasHadClient({ tx }: ReadContext): Promise<boolean> {
  const taken = tx
    .selectFrom('companies')
    .select('id')
    .where('status', 'not in', ['pendingApproval', 'pendingActivation']);
  return (await taken.limit(1).executeTakeFirst()) !== undefined;
}

/** The first step of changing a client's own records: the one that staff name, or a client's own and no other. */
export async function lockClient(context: CommandContext, namedId: string | undefined): Promise<Company> {
  const id = await companyActedFor(context, namedId);
  await context.lockCompany(id);
  const company = await getCompany(context, id);
  if (company.archivedAt) throw refusals.wrongStatus({ reference: company.referenceNo });
  return company;
}

/** The first step of what even a company in default may do. */
export async function lockOpenCompany(context: CommandContext, id: string): Promise<Company> {
  await context.lockCompany(id);
  const company = await getCompany(context, id);
  if (company.status !== 'active') throw clientRefusals.companyNotActive();
  return company;
}

export async function setStop(
  context: CommandContext,
  { id }: Company,
  stoppedFor: Company['stoppedFor'],
): Promise<void> {
  await context.lockCompany(id);
  const company = await getCompany(context, id);
  await saveCompany(context, stoppedFor ? 'stopped' : 'resumed', company, { ...company, stoppedFor });
}

/** The clients whose standing references the text quotes. Money for an archived one is left unmatched. */
export async function companiesQuotedIn({ tx }: ReadContext, text: string): Promise<Company[]> {
  const references = referencesIn(text, 'CL');
  return references.length === 0
    ? []
    : tx
        .selectFrom('companies')
        .selectAll()
        .where('referenceNo', 'in', references)
        .where('archivedAt', 'is', null)
        .execute();
}

/** Those whose reference the text may have in a damaged form, which by itself is no evidence. */
export async function companiesHintedIn({ tx }: ReadContext, text: string): Promise<Company[]> {
  const patterns = remnantsIn(text, 'CL');
  return patterns.length === 0
    ? []
    : tx
        .selectFrom('companies')
        .selectAll()
        .where((where) => where('referenceNo', 'like', where.fn.any(where.val(patterns))))
        .execute();
}
