import { randomUUID } from 'node:crypto';
import { refusals } from '#shared/contract/refusal';
import {
  customerRefusals,
  type CustomerDetails,
  type Proof,
} from '#shared/modules/parties/customers/contract';
import { fileRefusals, MAX_UPLOAD_FILES } from '#shared/files/contract';
import { companyActedFor } from '#gateway/platform/acting-for';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { storeFile } from '#gateway/platform/files/store';
import { paymentsUnderWayFor } from './questions.js';
import { customerVersions, getCustomer, type Customer } from './store.js';

function columnsOf({
  type,
  name,
  identifier,
  dateOfBirth,
  natureOfBusiness,
  address,
  city,
  postcode = '',
  countryCode,
}: CustomerDetails) {
  const born = type === 'individual' ? (dateOfBirth ?? null) : null;
  return {
    type,
    name,
    identifier,
    dateOfBirth: born,
    natureOfBusiness,
    address,
    city,
    postcode,
    countryCode,
  };
}

export async function createCustomer(
  context: CommandContext,
  { companyId, ...details }: CustomerDetails & { companyId?: string },
): Promise<Customer> {
  const ownerId = await companyActedFor(context, companyId, customerRefusals.customerClientNeeded);
  const customer = {
    ...columnsOf(details),
    id: randomUUID(),
    companyId: ownerId,
    documents: [],
    createdAt: context.now,
    removedAt: null,
  };
  await context.tx
    .insertInto('customers')
    .values({ ...customer, documents: '[]' })
    .execute();
  context.changed({ type: 'customer.created', id: customer.id, ownerId, after: customer });
  return customer;
}

async function lock(context: CommandContext, id: string): Promise<Customer> {
  const { companyId } = await getCustomer(context, context.actor.companyId, id);
  await context.lockCompany(companyId);
  return getCustomer(context, companyId, id);
}

async function lockUnused(context: CommandContext, id: string): Promise<Customer> {
  const customer = await lock(context, id);
  const ongoing = await context.tx
    .selectFrom(paymentsUnderWayFor.rows(id).as('ongoing'))
    .selectAll()
    .limit(1)
    .executeTakeFirst();
  if (ongoing) throw customerRefusals.customerInUse({ name: customer.name });
  return customer;
}

async function save(
  context: CommandContext,
  verb: string,
  before: Customer,
  changes: Partial<Customer>,
): Promise<Customer> {
  const after = { ...before, ...changes };
  await context.tx
    .updateTable('customers')
    .set({ ...changes, documents: JSON.stringify(after.documents) })
    .where('id', '=', before.id)
    .execute();
  context.changed({ type: `customer.${verb}`, id: before.id, ownerId: before.companyId, before, after });
  return after;
}

export async function updateCustomer(
  context: CommandContext,
  id: string,
  details: CustomerDetails,
  expectedVersion?: number,
): Promise<Customer> {
  const customer = await lockUnused(context, id);
  await customerVersions.advance(context, id, expectedVersion);
  return save(context, 'changed', customer, columnsOf(details));
}

export async function removeCustomer(context: CommandContext, id: string): Promise<null> {
  await save(context, 'removed', await lockUnused(context, id), { removedAt: context.now });
  return null;
}

export async function addDocuments(
  context: CommandContext,
  id: string,
  proof: Proof,
  files: readonly FileContent[],
): Promise<Customer> {
  const customer = await lock(context, id);
  const documents = [...customer.documents];
  if (documents.filter((each) => each.proof === proof).length + files.length > MAX_UPLOAD_FILES)
    throw fileRefusals.tooManyFiles({ limit: MAX_UPLOAD_FILES });
  for (const file of files) documents.push({ ...(await storeFile(context, file)), proof });
  return save(context, 'documented', customer, { documents });
}

export async function removeDocument(context: CommandContext, id: string, fileId: string): Promise<Customer> {
  const customer = await lockUnused(context, id);
  const documents = customer.documents.filter((each) => each.id !== fileId);
  if (documents.length === customer.documents.length) throw refusals.notFound();
  return save(context, 'documented', customer, { documents });
}
