import { parseMoney } from '#shared/money/money';
import { SIMULATED_CURRENCIES } from '../adapters/rates/simulated-path.js';
import { createBeneficiary } from '../modules/transfers/beneficiaries/index.js';
import { createCompany } from '../modules/parties/clients/index.js';
import { setCollectionAccount } from '../modules/transfers/bank-accounts/index.js';
import { createUser, findUser } from '../modules/parties/identity/index.js';
import { setLimits } from '../modules/money/limits/index.js';
import { setMargins } from '../modules/market/pricing/index.js';
import { addToWatchlist } from '../modules/compliance/screening/index.js';
import type { NewTenant } from '../modules/parties/tenants/index.js';
import type { CommandContext } from '../platform/commands/context.js';
import { openTenant } from '../workflows/open-tenant.js';
import { PARTS } from './parts/index.js';
import {
  ADMINISTRATOR,
  BACKGROUND_CLIENTS,
  FEATURED_CLIENTS,
  STAFF,
  WATCHLIST,
  type DemoClient,
  type Person,
} from './cast.js';

const aud = (amount: string) => parseMoney(amount, 'AUD').minor;

const USER_LIMITS = {
  Admin: { singleConversion: aud('1000000'), singlePayment: aud('1000000') },
  Operator: { singleConversion: aud('25000'), singlePayment: aud('10000') },
};

type AccountOf = (person: Person) => Person & { email: string; passwordHash: string };

async function addClient(
  context: CommandContext,
  tenant: NewTenant,
  client: DemoClient,
  accountOf: AccountOf,
): Promise<void> {
  const category = client.users[0].role === 'Individual' ? 'individual' : 'enterprise';
  const { id: companyId } = await createCompany(context, {
    name: client.names[tenant.id] ?? '',
    category,
    countryCode: tenant.countryCode,
  });
  if (client.spotMargin) await setMargins(context, companyId, { spot: client.spotMargin });

  for (const person of client.users) {
    const holderId = await createUser(context, { ...accountOf(person), companyId });
    if (person.role === 'Admin' || person.role === 'Operator')
      await setLimits(context, { companyId, holderId, setBy: 'company' }, USER_LIMITS[person.role]);
  }

  const actor = await findUser(context, client.users[0].username);
  for (const payee of client.payees) if (actor) await createBeneficiary({ ...context, actor }, payee);
}

/** Creates a demo tenant with its people, clients and settings, but with no money. */
export async function populate(
  context: CommandContext,
  tenant: NewTenant,
  passwordHash: string,
): Promise<void> {
  const accountOf: AccountOf = (person) => ({
    ...person,
    passwordHash,
    email: `${person.username}@${tenant.id}.example`,
  });
  await openTenant(context, tenant, accountOf(ADMINISTRATOR));
  for (const person of STAFF) await createUser(context, { ...accountOf(person), companyId: null });

  for (const entry of WATCHLIST) await addToWatchlist(context, entry);
  for (const [index, currency] of SIMULATED_CURRENCIES.entries()) {
    await setCollectionAccount(context, currency, {
      bankName: 'Sandbox Bank',
      accountName: `${tenant.name} Client Money`,
      accountNumber: String(55_201_100 + index),
      routingNumber: '999-001',
      swiftCode: `SBOX${tenant.countryCode}20`,
    });
  }
  for (const client of [...FEATURED_CLIENTS, ...BACKGROUND_CLIENTS])
    await addClient(context, tenant, client, accountOf);
  for (const part of PARTS) await part.populate?.(context, tenant);
}
