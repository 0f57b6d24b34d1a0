// What other modules hold of the people at either end of a transfer.
import { countriesOfAccount } from '#shared/identifiers/country';
import { partyIn, type Party } from '#shared/modules/services/regulatory/details';
import type { ReadContext } from '#gateway/platform/commands/context';
import { getCompany } from '../../parties/clients/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { UNNAMED_PAYER } from '../../transfers/bank-formats/index.js';
import { tracesOf, type Paid } from '../../transfers/deposits/index.js';
import type { Payment } from '../../transfers/payments/index.js';
import { joined, placeOf } from './address.js';

export const NOBODY = partyIn({}, 'payer');

const typeOf = (isPerson: boolean) => (isPerson ? 'individual' : 'organisation');

async function accountWithUs(context: ReadContext, account: string) {
  const { name, countryCode } = await tenantOf(context);
  return { account, bank: name, bankCountry: countryCode };
}

/** An individual is their own main contact. Of their documents, the one that expires last is given. */
async function personOf({ tx }: ReadContext, companyId: string): Promise<Partial<Party>> {
  const contact = await tx
    .selectFrom('contacts')
    .select(['id', 'dateOfBirth', 'phone', 'email'])
    .where((where) => where.and({ companyId, isPrimary: true }))
    .executeTakeFirst();
  const document = await tx
    .selectFrom('identifications')
    .selectAll()
    .where('companyId', '=', companyId)
    .where((where) => where('contactId', 'is', null).or('contactId', '=', contact?.id ?? null))
    .orderBy('expiryDate', 'desc')
    .orderBy('seq', 'desc')
    .executeTakeFirst();
  return {
    birthDate: contact?.dateOfBirth ?? '',
    ...(contact?.phone && { phone: contact.phone }),
    ...(contact?.email && { email: contact.email }),
    ...(document && {
      idType: document.type,
      idNumber: document.number,
      idCountry: document.issueCountryCode,
    }),
  };
}

export async function clientParty(context: ReadContext, companyId: string): Promise<Party> {
  const { name, category, referenceNo, countryCode, profile } = await getCompany(context, companyId);
  const declared = await context.tx
    .selectFrom('amlProfiles')
    .select('industry')
    .where('companyId', '=', companyId)
    .executeTakeFirst();
  return {
    ...NOBODY,
    name,
    type: typeOf(category === 'individual'),
    ...placeOf(profile),
    country: countryCode,
    businessNumber: profile.businessNumber || profile.companyNumber || '',
    occupation: declared?.industry ?? '',
    phone: profile.businessPhone ?? '',
    email: profile.contactEmail ?? '',
    ...(category === 'individual' && (await personOf(context, companyId))),
    ...(await accountWithUs(context, referenceNo)),
  };
}

type Customer = Omit<Payment['payer'], 'customerNumber'>;

async function customerParty(context: ReadContext, customer: Customer, account: string): Promise<Party> {
  const { name, isPerson, countryCode, identifier, dateOfBirth } = customer;
  return {
    ...NOBODY,
    name,
    type: typeOf(isPerson),
    ...placeOf(customer),
    country: countryCode,
    birthDate: dateOfBirth ?? '',
    ...(isPerson ? { idNumber: identifier } : { businessNumber: identifier }),
    ...(await accountWithUs(context, account)),
  };
}

/** The name and address are those that went with the payment. */
export async function senderOf(
  context: ReadContext,
  { payer, customerId, companyId }: Payment,
): Promise<Party> {
  if (customerId !== null) return customerParty(context, payer, payer.customerNumber);
  const client = await clientParty(context, companyId);
  const state = client.postcode === payer.postcode ? client.state : '';
  const place = payer.address || !client.address ? placeOf({ ...payer, state }) : {};
  return { ...client, name: payer.name, ...place };
}

/** Money sent to the named account of a client's customer is that customer's. */
export async function recipientOf(
  context: ReadContext,
  { companyId, virtualAccountId }: { companyId: string; virtualAccountId: string | null },
): Promise<Party> {
  const client = await clientParty(context, companyId);
  const customer =
    virtualAccountId &&
    (await context.tx
      .selectFrom('virtualAccounts')
      .innerJoin('customers', 'customers.id', 'virtualAccounts.customerId')
      .selectAll('customers')
      .where('virtualAccounts.id', '=', virtualAccountId)
      .executeTakeFirst());
  if (!customer) return client;
  const party = await customerParty(
    context,
    { ...customer, isPerson: customer.type === 'individual' },
    client.account,
  );
  return { ...party, occupation: customer.natureOfBusiness };
}

export async function beneficiaryOf({ tx }: ReadContext, { payee, beneficiaryId }: Payment): Promise<Party> {
  const saved = await tx
    .selectFrom('beneficiaries')
    .selectAll()
    .where('id', '=', beneficiaryId)
    .executeTakeFirst();
  const isPerson = payee.identification?.isPerson ?? saved?.type === 'individual';
  const number = payee.identification?.number ?? '';
  return {
    ...NOBODY,
    name: payee.name,
    type: typeOf(isPerson),
    ...placeOf(payee),
    country: payee.countryCode,
    ...(isPerson
      ? {
          idType: (number && saved?.identificationType) || '',
          idNumber: number,
          idCountry: payee.identification?.countryCode ?? '',
        }
      : { businessNumber: number }),
    email: saved?.email ?? '',
    account: payee.accountNumber,
    bank: joined(payee.bankName, payee.bankCode),
    bankCode: payee.bankCode,
    bankCountry: countriesOfAccount(payee)[0] ?? payee.countryCode,
  };
}

/** Whoever sent money to us. Where the bank gives no country for them, their own bank's stands in. */
export function remitterOf(paid: Paid & { payerName: string | null }): Party {
  const { payerName, payerAccount: account, payerDetails: details } = paid;
  const { address, bank, cited } = tracesOf(paid);
  const bankCode = account?.bankCode || details?.bankCode || '';
  return {
    ...NOBODY,
    name: payerName === UNNAMED_PAYER ? '' : (payerName ?? ''),
    address: details?.address ?? '',
    city: details?.city ?? '',
    state: details?.state ?? '',
    postcode: details?.postcode ?? '',
    country: details?.countryCode || ([...bank, ...address, ...cited][0] ?? ''),
    account: account?.accountNumber ?? '',
    bank: joined(details?.bankName, bankCode),
    bankCode,
    bankCountry: [...bank, ...cited][0] ?? '',
  };
}
