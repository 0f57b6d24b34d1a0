import { randomUUID } from 'node:crypto';
import { clientRefusals, type CompanyStatus } from '#shared/clients/contract';
import { refusals } from '#shared/contract/refusal';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { newReference, referencesIn } from '#gateway/platform/records/reference';

/** A client. An individual is a company of one. */
export interface Company {
  readonly id: string;
  readonly referenceNo: string;
  readonly name: string;
  readonly category: 'enterprise' | 'individual';
  readonly countryCode: string;
  readonly status: CompanyStatus;
  /** A company in default may still pay money in, but starts nothing new. */
  readonly stoppedFor: 'overdueDeal' | 'unmetCall' | 'unpaidLoss' | null;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    companies: TableOf<Company>;
  }
}

export async function createCompany(
  context: CommandContext,
  details: Pick<Company, 'name' | 'category' | 'countryCode'>,
): Promise<Company> {
  const company: Company = {
    ...details,
    id: randomUUID(),
    referenceNo: newReference('CL'),
    status: 'active',
    stoppedFor: null,
    createdAt: context.now,
  };
  await context.tx.insertInto('companies').values(company).execute();
  context.changed({ type: 'company.created', id: company.id, ownerId: company.id, after: company });
  return company;
}

export async function getCompany({ tx }: ReadContext, id: string): Promise<Company> {
  const company = await tx.selectFrom('companies').selectAll().where('id', '=', id).executeTakeFirst();
  if (!company) throw refusals.notFound();
  return company;
}

/** The first step of what even a company in default may do. */
export async function lockOpenCompany(context: CommandContext, id: string): Promise<Company> {
  await context.lockCompany(id);
  const company = await getCompany(context, id);
  if (company.status !== 'active') throw clientRefusals.companyNotActive();
  return company;
}

/** The first step of any new deal or payment. */
export async function lockActiveCompany(context: CommandContext, id: string): Promise<Company> {
  const company = await lockOpenCompany(context, id);
  if (company.stoppedFor !== null) throw clientRefusals.companyStopped();
  return company;
}

export async function setStop(
  context: CommandContext,
  company: Company,
  stoppedFor: Company['stoppedFor'],
): Promise<void> {
  const { id } = company;
  await context.tx.updateTable('companies').set({ stoppedFor }).where('id', '=', id).execute();
  context.changed({
    type: stoppedFor ? 'company.stopped' : 'company.resumed',
    id,
    ownerId: id,
    before: company,
    after: { ...company, stoppedFor },
  });
}

/** The clients whose standing references the text quotes. */
export async function companiesQuotedIn({ tx }: ReadContext, text: string): Promise<Company[]> {
  const references = referencesIn(text, 'CL');
  return references.length === 0
    ? []
    : tx.selectFrom('companies').selectAll().where('referenceNo', 'in', references).execute();
}
