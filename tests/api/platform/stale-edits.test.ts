import { beforeAll, describe, expect, test } from 'vitest';
import { prepareDatabase } from '#gateway/main';
import { authoriseAndSend, convert, IN_THE_US, newClient, newUser, pay } from '../../support/business';
import { ownChannel } from '../../support/compliance';
import { connect } from '../../support/connections';
import { newBorrower, TERMS } from '../../support/credit';
import { useDesk } from '../../support/desk';
import { applyForAccount, newAccount } from '../../support/money-in';
import { filesOf, PDF } from '../../support/uploads';
import { importStatement, openAccount } from '../../support/reconciliation';

const desk = useDesk();
let admin, client, channel;

beforeAll(async () => {
  [admin, client] = [await desk.as('admin'), await newBorrower(desk, { AUD: '9000', USD: '1000' })];
  channel = await ownChannel(desk, client, 'pain.001.001.09');
});

const TENORS = { '1M': '4', '3M': '4', '6M': '4', '1Y': '4', '2Y': '4' };
const FEES = { fees: [{ currencyCode: 'NZD', sha: '5', our: '9' }] };
const PASSPORT = { type: 'passport', number: 'PA1234567', issueCountryCode: 'AU' };
const XERO = {
  clientId: 'provider',
  clientSecret: 'secret',
  authoriseUrl: 'http://127.0.0.1/a',
  tokenUrl: 'http://127.0.0.1/t',
  apiUrl: 'http://127.0.0.1',
};
const CUSTOMER = {
  type: 'company',
  name: 'Kiln Works',
  identifier: '1234',
  natureOfBusiness: 'Pottery',
  address: '2 Clay Road',
  city: 'Perth',
  countryCode: 'AU',
};

/** How to read a record and edit it. With no `body`, the edit sends back what was read. */
const at = (path, body?, rest?) => ({ read: path, edit: `PUT ${path}`, body, ...rest });
const posted = (path, body?) => at(path, body, { edit: `POST ${path}` });
/** A row of a list. One that is not listed is at version 0. */
const listed = (read, isIt, edit, body?, rest?) => ({
  read,
  pick: (rows) =>
    rows.find((row) => Object.entries(isIt).every(([key, value]) => row[key] === value)) ?? { version: 0 },
  edit,
  body,
  ...rest,
});

async function created(path, details, rest = {}) {
  const { id } = await (rest.by ?? admin).post(path, details);
  return listed(`${path}?id=${id}`, { id }, `PUT ${path}/${id}`, details, rest);
}

const newContact = () => admin.post('company/contacts', { companyId: client.id, name: 'Mira Stone' });
const newApplication = () =>
  admin.post('company/applications', { schemaType: 'enterprise', countryCode: 'AU' });

async function identification(edit, body) {
  const { id: contactId } = await newContact();
  const { id } = await admin.post('company/identifications', { ...PASSPORT, contactId });
  return {
    read: `company/contacts/${contactId}`,
    pick: (contact) => contact.identifications[0],
    edit: edit(id),
    body: body(id, contactId),
  };
}

const memberLimits = (edit, body) =>
  listed(`company/limits?id=${client.member.id}`, {}, edit, body, { by: client.admin });
const companyLimits = (edit, body, by) => ({
  read: `company/limits/live/company/${client.id}`,
  edit,
  body,
  by,
});
const ofCompany = (path, body) =>
  at(`company/companies/${client.id}`, body, { edit: `PUT company/companies/${path}/${client.id}` });

const SETTINGS = {
  'global settings': () => at('application/globalsettings'),
  'conversion terms': () => at('application/globalsettings/conversions'),
  'the HRR matrix': () => at('application/globalsettings/hrrmatrix'),
  'trading hours': () => at('application/globalsettings/tradinghours'),
  'back-to-back rules': () => posted('application/globalsettings/backtoback'),
  "the tenant's margins": () => posted('application/globalsettings/margin', { default: '0.5' }),
  'margin rules': () => at('trade/margin/rules'),
  'automatic fill': () => at('trade/orders/autofill'),
  'deposit settings': () => at('payment/depositsettings', { depositReminderDays: 4 }),
  'compliance settings': () => at('compliance/settings'),
  'the AUD method': () => at('company/compliances/audpaymentmethod'),
  'standard fees': () => at('tenant/globalconfigs/fees', FEES),
  'the POBO rule': () => at('tenant/globalconfigs/poborule'),
  'the sign-in policy': () => at('tenant/users/mfapolicy'),
  'tenant information': () => at('tenant/tenants/current'),
  "a tenant's hosts": () =>
    listed('tenant/tenants', { id: 'kauri' }, 'PUT tenant/tenants/hosts', {
      tenantId: 'kauri',
      hosts: ['fx.example.com'],
    }),
  "a company's channels": () => posted(`company/settings/channel/${client.id}`),
  "a company's fees": () => posted(`company/settings/fee/${client.id}`, FEES),
  "a company's kinds of payment": async () => {
    const path = `company/settings/paycapabilities/${client.id}`;
    return posted(path, (await admin.get(path)).capabilities);
  },
  "a company's POBO channel": () => posted(`company/settings/pobochannel/${client.id}`, { channelId: null }),
  "a company's margins": () =>
    at(
      `company/settings/${client.id}`,
      { default: '0.4' },
      { edit: `POST company/settings/margin/${client.id}` },
    ),
  'mail preferences': () => at('user/notifications/preferences', { orders: 'all' }, { by: client.admin }),
  'the mailing of statements': () =>
    at('report/statements/mailing', { delivery: 'link' }, { by: client.admin }),
};

const RECORDS = {
  'a customer': () => created('company/customers', CUSTOMER, { by: client.admin }),
  'a contact': async () =>
    at(`company/contacts/${(await newContact()).id}`, { jobTitle: 'Buyer' }, { by: client.admin }),
  "a contact's standing": async () => {
    const { id } = await newContact();
    return at(`company/contacts/${id}`, { isActive: true }, { edit: `PATCH company/contacts/enable/${id}` });
  },
  'an identity document': () =>
    identification(
      (id) => `PUT company/identifications/${id}`,
      () => PASSPORT,
    ),
  "a document's holder": () =>
    identification(
      () => 'PUT company/contacts/identificationlink',
      (identificationId, contactId) => ({ identificationId, contactId }),
    ),
  'company details': () => at(`company/companies/${client.id}`, { tradeName: 'Kiln' }, { by: client.admin }),
  'legal details': () => ofCompany('updatebycompliance', { incorporationDate: '1999-01-04' }),
  'an account manager': () => ofCompany('accountmanager', { accountManagerId: null }),
  'a member': () =>
    listed(
      'user/usercompanies',
      { id: client.member.id },
      `PUT user/usercompanies/${client.member.id}`,
      { jobTitle: null },
      { by: client.admin },
    ),
  'a user': async () => {
    const { id } = await newUser(desk, 'Sales');
    return listed(`tenant/users/internal?id=${id}`, { id }, `PUT user/users/${id}`, { name: 'Ana Reyes' });
  },
  "a role's name": () => created('user/roles', { category: 'internal', name: 'Night desk', description: '' }),
  'a profile': () => ({
    read: 'user/v2/users/profile',
    edit: 'PUT tenant/users/profile',
    body: { name: 'Lee Park' },
    by: client.member,
  }),
  "a member's limits": () => memberLimits(`PUT company/limits/${client.member.id}`, { dailyTotal: '900' }),
  "a member's limits, by POST": () => memberLimits('POST company/limits', { memberId: client.member.id }),
  "a company's own limits": () =>
    companyLimits('POST company/selfsettings', { hedging: '90000' }, client.admin),
  "a company's own limits, by id": () =>
    companyLimits(`PUT company/selfsettings/${client.id}`, {}, client.admin),
  "the provider's limits": () =>
    companyLimits('POST company/limits/live', { companyId: client.id, tenorDays: 90 }, admin),
  'a funding account': async () => {
    const {
      data: { id, ...details },
    } = await applyForAccount(client.admin);
    return at(`account/fundings/${id}`, { ...details, ...newAccount() }, { by: client.admin });
  },
  'a whitelisted payer': () =>
    created('company/accountwhitelists', { companyId: client.id, accountName: 'A Payer', ...newAccount() }),
  'a collection account': () =>
    listed('account/collectionaccounts', { currencyCode: 'THB' }, 'PUT account/collectionaccounts', {
      currencyCode: 'THB',
      bankName: 'River Bank',
      accountName: 'Harbour',
      accountNumber: '44550011',
      routingNumber: '004',
      swiftCode: '',
    }),
  'trust in a money-service business': () =>
    listed('account/fundings/msbtrust', { id: client.id }, `PUT account/fundings/msbtrust/${client.id}`, {
      trusted: false,
    }),
  "a capital account's statement columns": async () => {
    const { id } = await openAccount(desk);
    return listed('account/capitalaccounts', { id }, `PUT account/capitalaccounts/${id}`, {
      columns: { amount: 'Sum' },
    });
  },
  'a channel': () =>
    listed(
      'tenant/globalconfigs/channels',
      { id: channel.id },
      `PUT tenant/globalconfigs/channels/${channel.id}`,
    ),
  "one of a company's channels": () =>
    at(
      `company/settings/channel/${client.id}`,
      { channelId: channel.id, use: 'default' },
      { edit: `POST company/settings/channel/single/${client.id}` },
    ),
  'a curve': () =>
    listed('rate/curves', { currencyCode: 'THB' }, 'PUT rate/curves', { currencyCode: 'THB', ...TENORS }),
  'a volatility': () =>
    listed('trade/options/volatility', { currencyPair: 'USDSGD' }, 'PUT trade/options/volatility', {
      currencyPair: 'USDSGD',
      ...TENORS,
    }),
  'a calendar day': () =>
    listed('rate/calendars', { date: '2028-03-08' }, 'PUT rate/calendars', {
      currencyCode: 'AUD',
      date: '2028-03-08',
      closed: true,
      name: 'Regatta',
    }),
  'a position limit': () =>
    listed('trade/positions/limits', { currencyCode: 'SGD' }, 'PUT trade/positions/limits', {
      currencyCode: 'SGD',
      limit: '900000',
    }),
  async "a provider's terms"() {
    const { id } = await admin.post('trade/providers', { name: 'Stale Bank' });
    return listed('trade/providers', { id }, `PUT trade/providers/${id}`, { limit: '5', callThreshold: '0' });
  },
  "a company's back-to-back rule": () =>
    listed(
      'company/settings/backtoback/alltenants',
      { id: client.id },
      `POST company/settings/backtoback/${client.id}/never`,
      {},
    ),
  'a monitoring rule': () =>
    created('compliance/rules', {
      name: 'Huge',
      mode: 'retrospective',
      enabled: false,
      test: { type: 'largeAmount', direction: 'out', minAmount: '9000000' },
    }),
  'AML settings': () =>
    at(
      `company/compliances/company/${client.id}`,
      { riskRating: 'low' },
      { edit: `PUT company/compliances/${client.id}` },
    ),
  "a list's downloads": () => ({
    read: 'compliance/lists',
    pick: (lists) => ({ version: lists.find(({ source }) => source === 'un').downloadVersion }),
    edit: 'PUT compliance/lists/download/un',
    body: { urls: [], everyHours: 12 },
  }),
  'IFTI details': async () => {
    const payment = await pay((await newClient(desk, { USD: '1000' })).admin, '250', { payee: IN_THE_US });
    await authoriseAndSend(desk, payment);
    await desk.advance(0);
    const [{ id }] = await admin.get(`compliance/ifti/transfers?search=${payment.referenceNo}`);
    return listed(
      `compliance/ifti/transfers?id=${id}`,
      { id },
      `PUT compliance/ifti/transfers/${id}`,
      ({ version }) => ({
        details: { purpose: `Tea ${version}` },
        reason: 'Asked',
      }),
    );
  },
  'a report template': () =>
    created('report/templates', {
      name: 'Deals',
      dataset: 'conversions',
      columns: ['sellAmount'],
      filters: [],
      groupBy: [],
      period: 'yesterday',
      schedule: 'never',
      format: 'csv',
      recipientIds: [],
    }),
  'a help article': () =>
    created('application/help/articles', {
      titleEn: 'Fees',
      titleZh: '费用',
      bodyEn: 'None.',
      bodyZh: '无。',
      position: 0,
    }),
  'a connection': async () => {
    const { id } = await connect(desk, 'xero', XERO);
    return listed('tenant/connections', { id }, `PUT tenant/connections/${id}`, {
      settings: { clientId: 'other' },
    });
  },
  'a credit facility': () => posted(`company/settings/loan/${client.id}`, TERMS),
  "a facility's margin": () => posted(`company/settings/cafinmargin/${client.id}`),
  "an application's limits": async () => {
    const { id } = await newApplication();
    return at(
      `company/applications/${id}`,
      { hedging: '5000' },
      { edit: `PUT company/applications/limitsetting/${id}` },
    );
  },
  "an application's note": async () => {
    const { id: applicationId } = await newApplication();
    const { notes } = await admin.post('company/applications/onboardaudit', {
      applicationId,
      text: 'Rang them',
    });
    return {
      read: `company/applications/${applicationId}`,
      pick: (application) => application.notes[0],
      edit: `PUT company/applications/onboardaudit/${notes[0].id}`,
      body: { text: 'Met them' },
    };
  },
};

async function open(setUp) {
  const { by = admin, read, pick = (data) => data, edit, body } = await setUp();
  const current = async () => pick(await by.get(read));
  return {
    version: async () => (await current()).version,
    async edit(expectedVersion) {
      const values = typeof body === 'function' ? body(await current()) : (body ?? (await current()));
      return by.send(...edit.split(' '), { ...values, expectedVersion });
    },
  };
}

const outcomeOf = ({ status, code, detail }) => (status === 200 ? 'saved' : status === 409 ? code : detail);

test.each(Object.entries({ ...SETTINGS, ...RECORDS }))(
  '%s: one of two edits of a version is saved',
  async (_, setUp) => {
    const { version, edit } = await open(setUp);
    const read = await version();
    expect(read).toBeTypeOf('number');
    const replies = await Promise.all([edit(read), edit(read)]);
    expect(replies.map(outcomeOf).sort()).toEqual(['changedSinceRead', 'saved']);

    const next = await version();
    expect(next).toBeGreaterThan(read);
    expect(outcomeOf(await edit(next))).toBe('saved');
    expect(await version()).toBe(next + 1);
    expect(outcomeOf(await edit(undefined))).toBe('saved');
    expect(outcomeOf(await edit(next + 1))).toBe('changedSinceRead');
  },
);

test('a group of settings keeps its version when another changes', async () => {
  const groups = await Promise.all(Object.values(SETTINGS).map(open));
  const versions = () => Promise.all(groups.map((group) => group.version()));
  const before = await versions();
  for (const [index, group] of groups.entries())
    expect(outcomeOf(await group.edit(before[index]))).toBe('saved');
  expect(await versions()).toEqual(before.map((version) => version + 1));
});

test('authorisation rules cannot be proposed from a copy that an approved change has outdated', async () => {
  const path = 'tenant/globalconfigs/authpaymentrule';
  const { rules, version } = await admin.get(path);
  const { proposal } = await admin.post(path, { rules, expectedVersion: version });
  await (await newUser(desk, 'Administrator')).ok('PATCH', path, { proposalId: proposal.id, approve: true });
  expect(outcomeOf(await admin.send('POST', path, { rules, expectedVersion: version }))).toBe(
    'changedSinceRead',
  );
});

test("one stale row refuses a whole batch of members' limits", async () => {
  const { admin: owner, member } = await newClient(desk);
  const rows = await owner.get('company/limits');
  await owner.put(`company/limits/${member.id}`, { dailyTotal: '50' });
  const limits = rows.map(({ id, version }) => ({
    memberId: id,
    dailyTotal: '20',
    expectedVersion: version,
  }));
  expect(outcomeOf(await owner.send('POST', 'company/limits/batch', { limits }))).toBe('changedSinceRead');
  expect(JSON.stringify(await owner.get('company/limits'))).not.toContain('20.00');
});

test('what was removed is at version 0 again, and its old versions never come back', async () => {
  const { version, edit } = await open(RECORDS['a position limit']);
  await edit(undefined);
  const old = await version();
  await admin.put('trade/positions/limits', { currencyCode: 'SGD', limit: null });
  expect(outcomeOf(await edit(old))).toBe('changedSinceRead');
  expect(outcomeOf(await edit(0))).toBe('saved');
  expect(outcomeOf(await edit(old))).toBe('changedSinceRead');
});

describe('a version does not move', () => {
  test('for a freeze, a deal, a sign-in or an upload', async () => {
    const { id, admin: owner } = await newClient(desk, { AUD: '1000' });
    const customer = await owner.post('company/customers', CUSTOMER);
    const sales = await desk.as('sales');
    const reads = [
      [owner, `company/companies/${id}`],
      [sales, `company/companies/${id}`],
      [owner, 'company/companies/selfsettings'],
      [owner, 'company/limits'],
      [owner, 'user/usercompanies'],
      [owner, 'user/v2/users/profile'],
      [owner, `company/customers/${customer.id}`],
      [admin, `user/users?id=${owner.id}`],
    ];
    const versions = async () =>
      (await Promise.all(reads.map(([by, path]) => by.get(path)))).flat().map((row) => row.version);
    const before = await versions();
    expect(before).not.toContain(undefined);

    await convert(owner, '100');
    await desk.anonymous().signIn(owner.username);
    await owner.post(`company/customers/${customer.id}/documents?proof=funds`, filesOf({ 'scan.pdf': PDF }));
    for (const step of ['freeze', 'unfreeze'])
      await admin.put(`company/companies/${step}/${id}`, { reason: 'A review' });
    await admin.put(`company/compliances/${id}`, { riskRating: 'high' });
    expect(await versions()).toEqual(before);
  });

  test("for a statement's balance", async () => {
    const account = await openAccount(desk, { purpose: 'operating' });
    await importStatement(desk, account, 'Date,Amount,Balance,Reference\n2026-06-15,10.00,10.00,Interest\n');
    expect(await admin.get(`account/capitalaccounts?id=${account.id}`)).toMatchObject([
      { balance: '10.00', version: account.version },
    ]);
  });
});

test('a name that staff change outdates the profile, and one that a user changes outdates the staff copy', async () => {
  const user = await newUser(desk, 'Sales');
  const profile = await user.get('user/v2/users/profile');
  const { version } = await admin.put(`user/users/${user.id}`, { name: 'Ana Reyes' });
  const own = await await desk.anonymous().signIn(user.username);
  const rename = (expectedVersion) =>
    own.send('PUT', 'tenant/users/profile', { name: 'Ana Ruiz', expectedVersion });
  expect(outcomeOf(await rename(profile.version))).toBe('changedSinceRead');
  await rename(undefined);
  expect(
    outcomeOf(await admin.send('PUT', `user/users/${user.id}`, { name: 'Ana', expectedVersion: version })),
  ).toBe('changedSinceRead');
});

test('what 0.1.0 stored is at version 1, and cannot be added again', async () => {
  const note = await open(RECORDS["an application's note"]);
  const curve = await open(RECORDS['a curve']);
  await curve.edit(undefined);
  await desk.query(`do $$ begin
    delete from kysely_migration where name = '046-versions';
    drop table versions;
    update applications set notes = notes #- '{0,version}';
  end $$`);
  await prepareDatabase(desk.database);
  for (const { version, edit } of [note, curve]) {
    expect(await version()).toBe(1);
    expect([await edit(0), await edit(1), await edit(1)].map(outcomeOf)).toEqual([
      'changedSinceRead',
      'saved',
      'changedSinceRead',
    ]);
  }
});
