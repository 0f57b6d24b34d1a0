import { randomUUID } from 'node:crypto';
import { BENEFICIAL_SHARE, clientRefusals } from '#shared/modules/parties/clients/contract';
import { refusals } from '#shared/contract/refusal';
import { Decimal } from '#shared/money/money';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { versionsOf } from '#gateway/platform/records/versions';
import { announceEdit } from './editors.js';
import { lockClient } from './store.js';

/** A person behind a client: someone to speak to, a director, an owner, or several of those. */
export interface Contact {
  readonly id: string;
  readonly companyId: string;
  readonly name: string;
  readonly jobTitle: string | null;
  readonly email: string | null;
  readonly phone: string | null;
  readonly dateOfBirth: string | null;
  readonly countryCode: string | null;
  readonly address: string | null;
  readonly ownershipPercent: string | null;
  readonly isDirector: boolean;
  readonly isAuthorised: boolean;
  readonly isPrimary: boolean;
  readonly isActive: boolean;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    contacts: TableOf<Contact>;
  }
}

export const contactVersions = versionsOf('contact');

type Details = Omit<Contact, 'id' | 'companyId' | 'isPrimary' | 'isActive' | 'createdAt'>;
export type NewContact = Pick<Details, 'name'> & Partial<Details>;

const BLANK = {
  jobTitle: null,
  email: null,
  phone: null,
  dateOfBirth: null,
  countryCode: null,
  address: null,
  ownershipPercent: null,
  isDirector: false,
  isAuthorised: false,
};
const MARKS = ['isAuthorised', 'isDirector', 'ownershipPercent'] as const;
const VERIFIED = ['name', 'dateOfBirth', 'countryCode', 'isActive'] as const;

export const isBeneficialOwner = ({ ownershipPercent }: Contact) =>
  Decimal(ownershipPercent ?? '0').gte(String(BENEFICIAL_SHARE));

/** Staff have vouched for who this person is, so the client cannot change that. */
export const isVouchedFor = (contact: Pick<Contact, (typeof MARKS)[number]>) =>
  MARKS.some((mark) => contact[mark]);

const given = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;

/** A company's active contacts, directors and owners. */
export function contactsOf({ tx }: ReadContext, companyId: string): Promise<Contact[]> {
  return tx
    .selectFrom('contacts')
    .selectAll()
    .where((where) => where.and({ companyId, isActive: true }))
    .orderBy('seq')
    .execute();
}

export async function lockContact(context: CommandContext, id: string): Promise<Contact> {
  const query = context.tx.selectFrom('contacts').selectAll().where('id', '=', id);
  await lockClient(context, (await query.executeTakeFirstOrThrow(() => refusals.notFound())).companyId);
  return query.executeTakeFirstOrThrow();
}

async function requireSharesToFit(context: ReadContext, contact: Contact): Promise<void> {
  const others = (await contactsOf(context, contact.companyId)).filter(({ id }) => id !== contact.id);
  const total = [contact, ...others].reduce(
    (sum, each) => sum.plus(each.ownershipPercent ?? '0'),
    Decimal('0'),
  );
  if (contact.isActive && total.gt('100')) throw clientRefusals.ownershipAboveWhole();
}

export async function addContact(
  context: CommandContext,
  { companyId: namedId, ...details }: NewContact & { companyId?: string },
): Promise<Contact> {
  const { id: companyId } = await lockClient(context, namedId);
  const isPrimary = (await contactsOf(context, companyId)).length === 0;
  const contact = {
    ...BLANK,
    ...given(details),
    id: randomUUID(),
    companyId,
    isPrimary,
    isActive: true,
    createdAt: context.now,
  };
  if (context.actor.kind === 'client' && isVouchedFor(contact)) throw clientRefusals.askAccountManager();
  await requireSharesToFit(context, contact);
  await context.tx.insertInto('contacts').values(contact).execute();
  await announceEdit(context, {
    type: 'contact.created',
    id: contact.id,
    ownerId: companyId,
    after: contact,
  });
  return contact;
}

async function save(context: CommandContext, before: Contact, changes: Partial<Contact>): Promise<Contact> {
  const after = { ...before, ...changes };
  if (after.isPrimary && !after.isActive) throw clientRefusals.primaryContactNeeded();
  await context.tx
    .updateTable('contacts')
    .set({ ...changes, id: before.id })
    .where('id', '=', before.id)
    .execute();
  await announceEdit(context, {
    type: 'contact.changed',
    id: before.id,
    ownerId: before.companyId,
    before,
    after,
  });
  return after;
}

export async function changeContact(
  context: CommandContext,
  id: string,
  details: Partial<Details & Pick<Contact, 'isActive'>>,
  expectedVersion?: number,
): Promise<Contact> {
  const contact = await lockContact(context, id);
  await contactVersions.advance(context, id, expectedVersion);
  const changes = given(details);
  const guarded = isVouchedFor(contact) ? [...MARKS, ...VERIFIED] : MARKS;
  if (
    context.actor.kind === 'client' &&
    guarded.some((field) => field in changes && changes[field] !== contact[field])
  )
    throw clientRefusals.askAccountManager();
  await requireSharesToFit(context, { ...contact, ...changes });
  return save(context, contact, changes);
}

export async function makePrimaryContact(context: CommandContext, id: string): Promise<Contact> {
  const contact = await lockContact(context, id);
  const current = (await contactsOf(context, contact.companyId)).find(({ isPrimary }) => isPrimary);
  if (current?.id === id) return contact;
  if (current) await save(context, current, { isPrimary: false });
  return save(context, contact, { isPrimary: true });
}
