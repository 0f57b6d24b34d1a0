import { createCompany } from '../../modules/parties/clients/index.js';
import { bookConversion } from '../../modules/dealing/conversions/index.js';
import { decideLimits, openLoansOf, repayLoan, setFacility } from '../../modules/money/credit/index.js';
import { askDebtChange, decideDebtChange } from '../../modules/money/bad-debts/index.js';
import { askDeclaration } from '../../modules/dealing/margin/index.js';
import { createUser } from '../../modules/parties/identity/index.js';
import { createQuote } from '../../modules/market/pricing/index.js';
import { ownCompanyId } from '../../platform/actor.js';
import type { DemoPart } from '../part.js';
import { BACKGROUND_CLIENTS, FEATURED_CLIENTS, type DemoClient } from '../cast.js';
import { topUp } from '../client-stories.js';
import type { Stage } from '../stage.js';

const [IMPORTER, APPLICANT] = FEATURED_CLIENTS;
const [STRETCHED] = BACKGROUND_CLIENTS;

/** It has no stories, so no money comes in for its drawdown to take. It has no password either. */
const LATE_PAYER: DemoClient = {
  names: { harbour: 'Jarrah Joinery Pty Ltd', kauri: 'Matai Joinery Limited' },
  users: [{ username: 'colin.reeve', name: 'Colin Reeve', role: 'Admin' }],
  payees: [],
  usualAmount: 36_000,
};

async function addLatePayer(stage: Stage): Promise<unknown> {
  const { id: accountManagerId } = await stage.user('sales');
  const { id: tenantId, countryCode } = stage.tenant;
  const [person] = LATE_PAYER.users;
  return stage.asSystem(async (context) => {
    const name = LATE_PAYER.names[tenantId] ?? '';
    const email = `${person.username}@${tenantId}.example`;
    const { id: companyId } = await createCompany(context, {
      name,
      category: 'enterprise',
      countryCode,
      profile: { contactEmail: email },
      accountManagerId,
    });
    return createUser(context, { ...person, email, passwordHash: null, companyId });
  });
}

const companyOf = async (stage: Stage, client: DemoClient) =>
  ownCompanyId(await stage.user(client.users[0].username));

async function offer(stage: Stage, client: DemoClient, limit: string): Promise<{ id: string }> {
  const id = await companyOf(stage, client);
  const terms = {
    limit,
    interestPercent: '9.25',
    penaltyPercent: '4',
    maxTenorWeeks: 16,
    fee: '50',
    marginPercent: '0.25',
  };
  return stage.as('treasury', (context) => setFacility(context, id, terms));
}

function draw(stage: Stage, client: DemoClient, amount: string, tenorWeeks: number) {
  const request = {
    sellCurrencyCode: stage.tenant.baseCurrency,
    buyCurrencyCode: 'USD',
    fixedSide: 'sell',
    amount,
  } as const;
  return stage.as(client.users[0].username, async (context) => {
    const quote = await createQuote(context, ownCompanyId(context.actor), request);
    return bookConversion(context, { quoteId: quote.id, settlementType: 'creditFacility', tenorWeeks });
  });
}

/** Half of its drawdown is provided for, and a dealer wants it declared in default. */
async function doubtLatePayer(stage: Stage): Promise<void> {
  const companyId = await companyOf(stage, LATE_PAYER);
  const [loan] = await stage.read((context) => openLoansOf(context, companyId));
  if (!loan) return;
  const provision = {
    action: 'provide',
    amount: String(LATE_PAYER.usualAmount / 2),
    reason: 'Calls go unanswered',
  } as const;
  const { proposalId } = await stage.as('treasury', (context) => askDebtChange(context, loan.id, provision));
  await stage.as('senior', (context) => decideDebtChange(context, loan.id, { proposalId, approve: true }));
  await stage.as('dealer', (context) =>
    askDeclaration(context, { companyId, action: 'declare', reason: 'An administrator was appointed today' }),
  );
}

export const creditDemo: DemoPart = {
  /** Interest then accrues, and the one-week drawdowns fall due. */
  async firstDay(stage) {
    await addLatePayer(stage);
    const facilities = [
      await offer(stage, IMPORTER, '400000'),
      await offer(stage, STRETCHED, '900000'),
      await offer(stage, LATE_PAYER, '60000'),
    ];
    await stage.as('senior', (context) => decideLimits(context, { facilities, approved: true }));
    await draw(stage, IMPORTER, '85000', 12);
    await draw(stage, STRETCHED, '480000', 1);
    await draw(stage, STRETCHED, '140000', 3);
    await draw(stage, LATE_PAYER, String(LATE_PAYER.usualAmount), 1);
  },

  async today(stage) {
    await offer(stage, APPLICANT, '150000');
    await doubtLatePayer(stage);
    await topUp(stage, IMPORTER, stage.tenant.baseCurrency, 20_000);
    await stage.as(IMPORTER.users[0].username, async (context) => {
      const [loan] = await openLoansOf(context, ownCompanyId(context.actor));
      if (loan) await repayLoan(context, loan.id, { amount: '15000' });
    });
  },
};
