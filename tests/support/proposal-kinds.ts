// One example of each kind of proposal. Those pending in the backup from 0.1.0 are decided by the same calls.
import { randomUUID } from 'node:crypto';
import { pick } from 'es-toolkit';
import { CURVE_TENORS } from '#shared/modules/market/pricing/forward';
import { amend, forward } from '../scenarios/forwards';
import { authoriseAndSend, convert, newClient, pay } from './business';
import { LISTED, ownChannel } from './compliance';
import { newBorrower, onCredit, TERMS } from './credit';
import { applyForAccount, decideOn, newAccount, newMandate, transferIn, whitelisted } from './money-in';
import { attach, executed, QUOTATIONS, quoted } from './options';
import { fileChannel } from './payments';
import { roleIdOf } from './people';
import { importStatement, openAccount, RECONCILIATIONS } from './reconciliation';
import { csvOf } from './spreadsheets';
import { filesOf, PDF, upload } from './uploads';

const DAY = '2026-06-16';
const [APPLICATIONS, RULES] = ['company/applications', 'tenant/globalconfigs/authpaymentrule'];
const CHANNELS = 'tenant/globalconfigs/channels';
const [reason, comment] = ['Per the papers', 'Checked'];
const word = () =>
  randomUUID()
    .replace(/[^a-f]/g, '')
    .padEnd(8, 'x')
    .slice(0, 8);
const put =
  (path, body = {}) =>
  ({ id }, seen = {}) => ['PUT', `${path}/${id}`, { ...body, ...seen }];
const staleProposal = { proposalId: randomUUID() };
let businessNumber = 20_000_000;

async function submitted(maker, schemaType, riskRating = 'low') {
  const { id } = await maker.post(APPLICATIONS, { schemaType, countryCode: 'HK' });
  async function scan(section, key) {
    const path = `${APPLICATIONS}/upload/${id}?sectionKey=${section}&componentKey=${key}`;
    return (await maker.post(path, filesOf({ 'scan.pdf': PDF }))).map((file) => file.id);
  }
  const person = { givenNames: 'Robin', familyName: word(), dateOfBirth: '1964-02-29' };
  const contact = { ...person, email: `${word()}@example.com`, phone: '+85251234567' };
  const identity = { idType: 'passport', idNumber: `K${++businessNumber}`, idCountry: 'HK' };
  const use = { countries: ['CN'], monthlyVolume: '50000', paymentCycle: 'weekly' };
  const own =
    schemaType === 'individual'
      ? {
          use: [{ ...use, purposes: ['family'], sourceOfFunds: 'salary' }],
          contact: [{ ...contact, nationality: 'HK', occupation: ['employed', 'professional'] }],
          identity: [
            {
              ...identity,
              idFiles: await scan('identity', 'idFiles'),
              addressFiles: await scan('identity', 'addressFiles'),
            },
          ],
        }
      : {
          use: [{ ...use, purposes: ['suppliers'], sourceOfFunds: 'revenue' }],
          contact: [{ ...contact, jobTitle: 'Director' }],
          company: [
            {
              legalName: `Lumen ${word()} Limited`,
              businessType: 'Private company',
              businessNumber: String(businessNumber),
              incorporationDate: '1962-03-03',
              industry: ['trade', 'retail', 'online'],
            },
          ],
          owners: [
            {
              ...person,
              ...identity,
              roles: ['director', 'owner'],
              share: '60',
              homeAddress: '2 Peak Road',
              residence: 'HK',
              idFiles: await scan('owners', 'idFiles'),
            },
          ],
          documents: [{ registration: await scan('documents', 'registration') }],
        };
  const contents = {
    ...own,
    address: [{ street: '8 Quay Road', city: 'Wan Chai', state: 'Hong Kong Island' }],
    agreements: [{ terms: true, declaration: true }],
  };
  await maker.put(`${APPLICATIONS}/internalhandle/${id}`, { action: 'submit', contents, comment });
  return maker.put(`${APPLICATIONS}/compliancesetting/${id}`, { riskRating });
}

const handle = (action) => put(`${APPLICATIONS}/internalhandle`, { action, comment });
const anApplication = {
  own: 'preparerCannotApprove',
  figures: ['Country HK'],
  approve: handle('approve'),
  rejected: handle('reject'),
};

const anAmendment = (gate) => ({
  own: 'secondPersonNeeded',
  approve: put(`trade/conversions/${gate}approve`),
  rejected: put(`trade/conversions/${gate}reject`, { reason }),
});

async function refundAsked(desk, maker) {
  const client = await newClient(desk);
  const from = await whitelisted(desk, client);
  await transferIn(desk, '500', { from, reference: client.referenceNo });
  const [deposit] = await client.admin.get('payment/deposits');
  return maker.post(`payment/deposits/refund/${deposit.id}`, { amount: '200', reason });
}

async function aCashMovement(desk, maker, kind) {
  const [from, to] = [await openAccount(desk, { purpose: 'operating' }), await openAccount(desk)];
  const toAccountId = kind === 'transfer' ? to.id : undefined;
  return maker.post('account/transfers', {
    kind,
    accountId: from.id,
    toAccountId,
    amount: '75',
    valueDate: DAY,
    reason,
  });
}
const cash = {
  own: 'transferIsYours',
  figures: ['Amount 75.00 AUD', `Value date ${DAY}`],
  approve: put('account/transfers/approve'),
  rejected: put('account/transfers/reject', { reason }),
};

const moved = async (maker, kind, rows) =>
  (await upload(maker, `company/moves?kind=${kind}`, csvOf(rows))).data;
const movedClient = (maker, key) =>
  moved(maker, 'clients', [
    ['Client ID', 'Legal name', 'Type', 'Country'],
    [key, `Larkspur ${key}`, 'Company', 'AU'],
  ]);
const aMove = {
  own: 'uploadedByYou',
  stale: null,
  approve: put('company/moves/approve'),
  rejected: put('company/moves/reject', { reason }),
};

async function connectionProposed(maker) {
  const url = `http://127.0.0.1:9/${word()}`;
  const settings = { clientId: 'books', clientSecret: word(), authoriseUrl: url, tokenUrl: url, apiUrl: url };
  const known = (await maker.get('tenant/connections')).find(({ kind }) => kind === 'xero');
  return known
    ? maker.put(`tenant/connections/${known.id}`, { settings })
    : maker.post('tenant/connections', { kind: 'xero', name: 'Xero', settings });
}

const byProposalId = (method, pathOf) => {
  const decide =
    (approve) =>
    ({ id, proposal }, seen = {}) => [method, pathOf(id), { proposalId: proposal.id, approve, ...seen }];
  return { approve: decide(true), rejected: decide(false), stale: staleProposal };
};

const release = put('compliance/alerts/handle', { action: 'release', comment });
const dishonour = put('payment/deposits/dishonour', { reason });
const deliver =
  (action) =>
  ({ id }) => ['POST', `payment/bankfiles/${id}/delivery`, { action }];
const decideLimit =
  (approved) =>
  ({ id }, seen = {}) => [
    'PUT',
    'company/settings/loan/approval',
    { facilities: [{ id, ...seen }], approved },
  ];

function aTenorTable(path, key) {
  const flat = (percent) => ({
    ...key,
    '1M': percent,
    '3M': percent,
    '6M': percent,
    '1Y': percent,
    '2Y': percent,
  });
  return {
    async propose(_, maker) {
      const standing = (await maker.get(path)).find((row) =>
        Object.keys(key).every((name) => row[name] === key[name]),
      );
      return maker.put(path, flat(standing['1M'] === '40' ? '4' : '40'));
    },
    own: 'ownRateChange',
    figures: [],
    approve: put(`${path}/approval`, { action: 'approve' }),
    rejected: put(`${path}/approval`, { action: 'reject' }),
    replaced: () => ['PUT', path, flat('70')],
    moot: (row) => ['PUT', path, { ...key, ...pick(row, CURVE_TENORS) }],
  };
}

/**
 * - `propose` makes one as `maker`, an administrator, and gives its subject.
 * - `approve` gives the call that approves it, and `own` is the code with which that refuses the maker.
 * - `rejected`, `withdrawn`, `moot` and `replaced` each give a call that ends it in that way.
 * - `stale` is what makes the call name something out of date, if not `expectedVersion`. It is null where it can name nothing.
 * - `figures` are among those that the inbox shows.
 */
export const KINDS = {
  staffChange: {
    propose: async (desk, maker) =>
      maker.post('tenant/users/internal', {
        name: 'Kim Hale',
        username: word(),
        email: `${word()}@example.com`,
        roleId: await roleIdOf(desk, 'Sales'),
      }),
    own: 'ownStaffChange',
    figures: ['Lost 0'],
    stale: null,
    approve: put('tenant/staffchanges/approve'),
    rejected: put('tenant/staffchanges/reject'),
  },
  connection: {
    propose: (_, maker) => connectionProposed(maker),
    own: 'ownConnectionChange',
    figures: [],
    ...byProposalId('POST', (id) => `tenant/connections/${id}/decision`),
    replaced: put('tenant/connections', { settings: { clientId: 'other', clientSecret: 'another secret' } }),
  },
  company: {
    propose: (_, maker) =>
      maker.post('company/companies', {
        name: `Entered ${word()}`,
        category: 'enterprise',
        countryCode: 'NZ',
      }),
    own: 'enteredByYou',
    figures: ['Country NZ'],
    approve: ({ id }, seen = {}) => ['PATCH', 'company/companies', { ids: [id], seen: [{ id, ...seen }] }],
    rejected: ({ id }) => ['PUT', `company/companies/reject/${id}`, { reason: 'Not verified' }],
  },
  creditLimit: {
    propose: async (desk, maker) => maker.post(`company/settings/loan/${(await newClient(desk)).id}`, TERMS),
    own: 'limitRequestedByYou',
    figures: ['From 0.00 AUD', 'To 150000.00 AUD'],
    approve: decideLimit(true),
    rejected: decideLimit(false),
    replaced: ({ id }) => ['POST', `company/settings/loan/${id}`, { ...TERMS, limit: '160000' }],
    moot: ({ id }) => ['DELETE', 'company/companies', { ids: [id] }],
  },
  goodwill: {
    async propose(desk, maker) {
      const { id: companyId } = await newClient(desk);
      return maker.post('account/goodwill', { companyId, amount: '250', currencyCode: 'AUD', reason });
    },
    own: 'goodwillIsYours',
    figures: ['Amount 250.00 AUD'],
    approve: put('account/goodwill/approve'),
    rejected: put('account/goodwill/reject', { reason }),
    withdrawn: put('account/goodwill/reject', { reason }),
  },
  manualJournal: {
    propose: (desk, maker) =>
      maker.post('account/manualjournals', {
        date: DAY,
        narration: reason,
        currencyCode: 'AUD',
        lines: [
          { account: 'otherExpenses', side: 'debit', amount: '250' },
          { account: 'accruals', side: 'credit', amount: '250' },
        ],
      }),
    own: 'journalIsYours',
    figures: ['Amount 250.00 AUD'],
    approve: put('account/manualjournals/approve'),
    rejected: put('account/manualjournals/reject', { reason }),
    withdrawn: put('account/manualjournals/reject', { reason }),
    replaced: put('account/manualjournals/redate', { date: '2026-06-15' }),
  },
  debt: {
    async propose(desk, maker) {
      const { loanId: debtId } = await onCredit((await newBorrower(desk)).admin, '1000');
      return maker.post('trade/debts/provisions', { debtId, amount: '400', reason });
    },
    own: 'ownDebtChange',
    figures: ['Owed 1052.50 AUD', 'Loss now 400.00 AUD'],
    ...byProposalId('PUT', (id) => `trade/debts/decision/${id}`),
  },
  margins: {
    propose: async (desk, maker) =>
      maker.post(`company/settings/margin/${(await newClient(desk)).id}`, { spot: '-1' }),
    own: 'ownMarginProposal',
    figures: ['Spot -1%'],
    approve: put('company/settings/margin/approval', { action: 'approve' }),
    rejected: put('company/settings/margin/approval', { action: 'reject' }),
    moot: ({ id }) => ['POST', `company/settings/margin/${id}`, { spot: '1' }],
  },
  curve: aTenorTable('rate/curves', { currencyCode: 'THB' }),
  volatility: aTenorTable('trade/options/volatility', { currencyPair: 'NZDUSD' }),
  application: {
    ...anApplication,
    propose: (_, maker) => submitted(maker, 'enterprise'),
    moot: handle('rework'),
  },
  personalApplication: { ...anApplication, propose: (_, maker) => submitted(maker, 'individual') },
  referredApplication: {
    ...anApplication,
    propose: async (_, maker) =>
      maker.ok(...handle('extraApproval')(await submitted(maker, 'enterprise', 'high'))),
  },
  diligenceReview: {
    propose: async (desk, maker) =>
      maker.post('compliance/reviews', {
        companyId: (await newClient(desk)).id,
        level: 'standard',
        riskRating: 'low',
        sourceOfFunds: 'Sales',
        findings: 'None',
      }),
    own: 'ownReview',
    figures: ['Risk low'],
    approve: put('compliance/reviews/handle', { action: 'approve', comment }),
    rejected: put('compliance/reviews/handle', { action: 'reject', comment }),
  },
  freezeRelease: {
    async propose(desk, maker) {
      const payment = await pay((await newClient(desk, { AUD: '100' })).admin, '100', {
        payee: { ...LISTED, ...newAccount() },
      });
      await desk.settle();
      await decideOn(desk, payment, 'freeze');
      const [alert] = await maker.get(`compliance/alerts?subjectId=${payment.id}&status=frozen`);
      return maker.ok(...release(alert));
    },
    own: 'secondOfficerNeeded',
    figures: ['Amount 100.00 AUD'],
    approve: release,
  },
  creditCheck: {
    ...anAmendment('credit'),
    async propose(desk, maker) {
      // Its initial margin takes the whole wallet, so the cost of a change would be owed.
      const deal = await forward((await newClient(desk, { AUD: '1000' })).admin, '20000');
      return amend(maker, deal, { settlementDate: '2026-09-21' });
    },
    figures: [],
    withdrawn: put('trade/conversions/withdraw'),
  },
  rollover: {
    ...anAmendment('hrr'),
    async propose(desk, maker) {
      const deal = await forward((await newClient(desk, { AUD: '60000' })).admin, '800000');
      return amend(maker, deal, { settlementDate: '2026-11-18' });
    },
    figures: [],
    approver: 'senior',
  },
  correction: {
    ...anAmendment('correction'),
    async propose(desk, maker) {
      const { id } = await convert((await newClient(desk, { AUD: '10000' })).admin, '10000');
      return maker.put(`trade/conversions/correct/${id}`, { amount: '1000', reason });
    },
    figures: [],
  },
  optionQuote: {
    async propose(desk, maker) {
      const { id } = await quoted(desk, await newClient(desk, { AUD: '50000' }));
      await (await desk.as('sales')).put(`${QUOTATIONS}/${id}/reprice`, { reason, comment });
      await maker.put(`${QUOTATIONS}/${id}/take`);
      await maker.post(`${QUOTATIONS}/${id}/quote`, { marginPercent: '0.2', solveFor: 'obligationStrike' });
      await attach(maker, { id });
      return { id };
    },
    own: 'quotedByYou',
    figures: ['Premium 0.00 AUD'],
    approve: ({ id }, seen = {}) => ['POST', `${QUOTATIONS}/${id}/execute`, seen],
    moot: ({ id }) => ['PUT', `${QUOTATIONS}/${id}/cancel`, { reason }],
  },
  optionAction: {
    async propose(desk, maker) {
      const [{ id }] = await executed(desk, await newClient(desk, { AUD: '50000' }));
      return maker.put(`trade/options/${id}/void`, { reason });
    },
    own: 'proposedByYou',
    figures: [],
    approve: ({ id }, seen = {}) => ['PUT', `trade/options/${id}/void`, { reason, maxCost: '1000', ...seen }],
    moot: ({ id }) => ['PUT', `trade/options/${id}/closeout`, { reason }],
  },
  cover: {
    async propose(_, maker) {
      const [{ id: providerId }] = await maker.get('trade/providers');
      const deal = {
        currencyPair: 'AUDUSD',
        side: 'buy',
        amount: '100',
        dealt: { providerId, rate: '0.65' },
      };
      const { id: coverId } = await maker.post('trade/covers', deal);
      return maker.post('trade/covers/amendments', { coverId, amount: '1000', reason });
    },
    own: 'ownCover',
    figures: [],
    ...byProposalId('PUT', (id) => `trade/covers/decision/${id}`),
    rejected: undefined,
  },
  default: {
    propose: async (desk, maker) =>
      maker.post('trade/margin/defaults', { companyId: (await newClient(desk)).id, reason }),
    own: 'ownDeclaration',
    figures: ['Open deals 0'],
    ...byProposalId('PUT', (id) => `trade/margin/defaults/${id}`),
  },
  collectionAccount: {
    propose: (_, maker) =>
      maker.put('account/collectionaccounts', {
        currencyCode: 'FJD',
        bankName: 'Suva Bank',
        accountName: 'Harbour',
        accountNumber: '11110000',
        routingNumber: '069-001',
        swiftCode: 'SUVAFJFX',
      }),
    own: 'accountEnteredByYou',
    figures: ['Account 11110000'],
    ...byProposalId('PUT', (id) => `account/collectionaccounts/decision/${id}`),
  },
  fundingAccount: {
    propose: async (desk, maker) =>
      (await applyForAccount(maker, { companyId: (await newClient(desk)).id })).data,
    own: 'enteredByYou',
    figures: ['Bank Coastal Mutual'],
    approve: put('account/fundings/verify'),
    rejected: put('account/fundings/reject', { reason }),
    moot: put('account/fundings/cancel'),
  },
  earlyRelease: {
    propose: async (desk, maker) =>
      maker.put(
        `account/fundings/earlyrelease/${(await newMandate(desk, await newClient(desk), '100')).id}`,
        { limit: '500' },
      ),
    own: 'raisedByYou',
    figures: ['From 100.00 AUD', 'To 500.00 AUD'],
    approve: put('account/fundings/earlyrelease', { limit: '500' }),
    replaced: put('account/fundings/earlyrelease', { limit: '600' }),
    moot: put('account/fundings/cancel'),
  },
  deposit: {
    async propose(desk, maker) {
      const { id } = await (
        await newClient(desk)
      ).admin.post('payment/deposits', { currencyCode: 'JPY', amount: '4100' });
      return maker.put(`payment/deposits/confirm/${id}`);
    },
    own: 'alreadyConfirmed',
    figures: ['Amount 4100 JPY'],
    approve: put('payment/deposits/confirm'),
    moot: put('payment/deposits', { amount: '4200' }),
  },
  dishonour: {
    async propose(desk, maker) {
      const client = await newClient(desk);
      await newMandate(desk, client, '1000');
      await desk.query(
        `update funding_accounts set account_name = '${LISTED.name}' where company_id = '${client.id}'`,
      );
      const debit = await client.admin.post('payment/deposits', {
        currencyCode: 'AUD',
        amount: '67',
        method: 'directDebit',
      });
      await maker.post('payment/debitfiles');
      await decideOn(desk, debit, 'freeze');
      return maker.ok(...dishonour(debit));
    },
    own: 'needsAnotherPerson',
    figures: ['Amount 67.00 AUD'],
    approve: dishonour,
  },
  allocation: {
    async propose(desk, maker) {
      await transferIn(desk, '77.70');
      const [line] = await maker.get('payment/suspense');
      return maker.put(`payment/suspense/allocate/${line.id}`, {
        companyId: (await newClient(desk)).id,
        reason,
      });
    },
    own: 'needsAnotherPerson',
    figures: ['Amount 77.70 AUD'],
    approve: put('payment/suspense/approve'),
    rejected: put('payment/suspense/decline', { reason }),
  },
  refund: {
    propose: refundAsked,
    own: 'needsAnotherPerson',
    figures: ['Amount 200.00 AUD'],
    approve: put('payment/refunds/approve'),
    rejected: put('payment/refunds/decline', { reason }),
  },
  refundFailure: {
    async propose(desk, maker) {
      const { id } = await refundAsked(desk, maker);
      await (await desk.as('settlement')).put(`payment/refunds/approve/${id}`);
      await desk.query(`update refunds set by_bank = false where id = '${id}'`);
      return maker.put(`payment/refunds/outcome/${id}`, { outcome: 'failed' });
    },
    own: 'needsAnotherPerson',
    figures: ['Amount 200.00 AUD'],
    approve: put('payment/refunds/outcome', { outcome: 'failed' }),
    moot: put('payment/refunds/outcome', { outcome: 'returned' }),
  },
  payingAccount: {
    async propose(_, maker) {
      const debtor = { name: 'Harbour FX', accountNumber: '99000111' };
      const channel = await maker.post(CHANNELS, { ...fileChannel(debtor), name: word() });
      return maker.put(`${CHANNELS}/${channel.id}`, {
        ...channel,
        debtor: { ...channel.debtor, accountNumber: '99000222' },
      });
    },
    own: 'secondPersonApprovesAccount',
    figures: ['Account in the file 99000222 at SBOXAU20'],
    ...byProposalId('PUT', (id) => `${CHANNELS}/decision/${id}`),
  },
  authorisationRules: {
    async propose(_, maker) {
      const rules = [
        { aboveAud: '0', authorisers: 1 },
        { aboveAud: '90000', authorisers: 2 },
      ];
      return { ...(await maker.post(RULES, { rules })), id: '00000000-0000-0000-0000-000000000000' };
    },
    own: 'secondPersonApprovesRules',
    figures: ['Above 0 AUD 1', 'Above 90000 AUD 2'],
    ...byProposalId('PATCH', () => RULES),
  },
  payment: {
    async propose(desk, maker) {
      const client = await newClient(desk, { AUD: '100' });
      const { beneficiaryId } = await pay(client.admin, '1');
      const payment = await maker.post('payment/payments', {
        companyId: client.id,
        beneficiaryId,
        currencyCode: 'AUD',
        amount: '42.10',
        reason: 'goods',
        clientAuthorised: true,
      });
      await desk.settle();
      return payment;
    },
    own: 'creatorCannotAuthorise',
    figures: ['Amount 42.10 AUD'],
    approve: put('payment/payments/authorise'),
    rejected: put('payment/payments/stop', { reason }),
    moot: put('payment/payments/cancel', { reason }),
  },
  paymentOutcome: {
    async propose(desk, maker) {
      const payment = await pay((await newClient(desk, { AUD: '100' })).admin, '80');
      await authoriseAndSend(desk, payment);
      return maker.put(`payment/payments/outcome/${payment.id}`, {
        outcome: 'returned',
        amount: '65',
        reason,
      });
    },
    own: 'secondPersonDecides',
    figures: ['Amount 80.00 AUD', 'Came back 65.00 AUD'],
    approve: put('payment/payments/outcomedecision', { approve: true }),
    rejected: put('payment/payments/outcomedecision', { approve: false }),
  },
  resend: {
    async propose(desk, maker) {
      const client = await newClient(desk, { AUD: '100' });
      const channel = await ownChannel(desk, client, 'pain.001.001.09');
      await authoriseAndSend(desk, await pay(client.admin, '10'));
      const file = await maker.post('payment/bankfiles', { channelId: channel.id });
      const [connection = await connectionProposed(maker)] = await maker.get('tenant/connections');
      await desk.query(`insert into bank_file_deliveries (tenant_id, file_id, connection_id, status)
        values ('harbour', '${file.id}', '${connection.id}', 'inDoubt')`);
      return maker.ok(...deliver('sendAgain')(file));
    },
    own: 'secondPersonSendsAgain',
    figures: ['Payments 1', 'In AUD 10.00 AUD'],
    stale: null,
    approve: deliver('sendAgain'),
    moot: deliver('received'),
  },
  cashTransfer: { ...cash, propose: (desk, maker) => aCashMovement(desk, maker, 'transfer') },
  cashPayment: { ...cash, propose: (desk, maker) => aCashMovement(desk, maker, 'payIn') },
  statement: {
    async propose(desk, maker) {
      const { id } = await openAccount(desk, { purpose: 'operating' });
      const rows = [
        ['Date', 'Amount', 'Reference'],
        [DAY, '310.00', word()],
        [DAY, '-11.11', word()],
      ];
      return (await upload(maker, `${RECONCILIATIONS}/statements?accountId=${id}`, csvOf(rows), 'june.txt'))
        .data;
    },
    own: 'secondPersonReconciles',
    figures: ['New lines 2'],
    stale: null,
    approve: put(`${RECONCILIATIONS}/statements/approve`),
    rejected: put(`${RECONCILIATIONS}/statements/reject`, { reason }),
  },
  match: {
    async propose(desk, maker) {
      const reference = word();
      await importStatement(desk, await openAccount(desk, { purpose: 'operating' }), [
        [DAY, '-12.50', reference],
      ]);
      const [line] = await maker.get(`${RECONCILIATIONS}/providertransaction?search=${reference}`);
      return maker.post(`${RECONCILIATIONS}/transactionmap`, {
        lineIds: [line.id],
        entryIds: [],
        postAs: 'bankFee',
        reason,
      });
    },
    own: 'secondPersonReconciles',
    figures: ['Bank -12.50 AUD', 'Books 0.00 AUD', 'Difference -12.50 AUD'],
    approve: put(`${RECONCILIATIONS}/transactionmap/approve`),
    rejected: put(`${RECONCILIATIONS}/transactionmap/reject`, { comment }),
  },
  clientMoney: {
    propose: (_, maker) => maker.post('account/clientmoney/days', { day: '2026-06-15' }),
    own: 'preparedByYou',
    figures: ['Day 2026-06-15'],
    approve: put('account/clientmoney/days/sign'),
    rejected: put('account/clientmoney/days/reject', { reason }),
    replaced: () => ['POST', 'account/clientmoney/days', { day: '2026-06-15' }],
  },
  movedClients: { ...aMove, propose: (_, maker) => movedClient(maker, word()), figures: ['Rows 1'] },
  movedRecords: {
    ...aMove,
    async propose(desk, maker) {
      const key = word();
      await (await desk.as('compliance')).ok(...aMove.approve(await movedClient(maker, key)));
      await desk.settle();
      return moved(maker, 'balances', [
        ['Client ID', 'Currency', 'Balance'],
        [key, 'KWD', '12.345'],
      ]);
    },
    figures: ['Rows 1', 'In KWD 12.345 KWD'],
  },
};

export const figuresIn = ({ figures }) =>
  figures.map(({ label, value, currencyCode }) => [label, value, currencyCode].join(' ').trim());
