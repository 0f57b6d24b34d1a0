import { addDays } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import { parseMoney } from '#shared/money/money';
import type { DetailField } from '#shared/modules/services/regulatory/details';
import { setAmlProfile, submitReview } from '../../modules/compliance/due-diligence/index.js';
import { createBeneficiary } from '../../modules/transfers/beneficiaries/index.js';
import { findUser } from '../../modules/parties/identity/index.js';
import {
  changeOwner,
  decideAlert,
  latestAlertOn,
  recordMatter,
} from '../../modules/compliance/monitoring/index.js';
import {
  amendTransfer,
  listNewJournals,
  lodgeReport,
  missingFrom,
  prepareReport,
} from '../../modules/services/regulatory/index.js';
import { screenPayment } from '../../modules/transfers/payments/index.js';
import { addToWatchlist } from '../../modules/compliance/screening/index.js';
import { ownCompanyId } from '../../platform/actor.js';
import { inventedLei } from '../invented-lei.js';
import type { DemoPart } from '../part.js';
import { BACKGROUND_CLIENTS, FEATURED_CLIENTS } from '../cast.js';
import { deposit, pay, topUp } from '../client-stories.js';
import type { Stage } from '../stage.js';

const INDUSTRIES = [
  'Coffee importing',
  'Outdoor equipment',
  undefined,
  'Industrial plant',
  'Boat building',
  'Homewares',
];
const RATINGS = ['low', 'low', 'low', 'high', 'medium', 'medium'] as const;
const DAYS_TO_REVIEW = [420, 700, 900, 80, 55, 260];

function openTickets(stage: Stage, queue: 'retrospective' | 'screening') {
  return stage.read(({ tx }) =>
    tx
      .selectFrom('alerts')
      .select(['id', 'companyId'])
      .where((where) => where.and({ queue, status: 'open' }))
      .orderBy('seq')
      .execute(),
  );
}

const regimeOf = ({ tenant }: Stage) => (tenant.countryCode === 'NZ' ? 'ptr' : 'ifti');

function inventedValueOf(field: DetailField): string {
  if (field.endsWith('Country')) return 'US';
  if (field === 'payerBirthDate') return '1984-03-09';
  if (field === 'payerIdNumber') return 'X0000000';
  return field.endsWith('Address') ? '12 Example Street' : 'Example Bank';
}

/** Fills in what is missing from the transfers that are due, but for the latest few, and says how many are complete. */
async function completeTransfers(stage: Stage, left: number): Promise<number> {
  await stage.asSystem(listNewJournals);
  return stage.as('compliance', async (context) => {
    const due = await context.tx
      .selectFrom('reportableTransfers')
      .selectAll()
      .where('status', '=', 'due')
      .where((where) => where('originUnknown', '=', false).or('currency', '!=', stage.tenant.baseCurrency))
      .orderBy('seq', 'desc')
      .offset(left)
      .execute();
    for (const transfer of due.filter((each) => missingFrom(each).length > 0)) {
      const details = Object.fromEntries(
        missingFrom(transfer).map((field) => [field, inventedValueOf(field)]),
      );
      await amendTransfer(context, regimeOf(stage), transfer.id, { details, reason: 'Asked the client' });
    }
    return due.length;
  });
}

async function lodgeWhatIsDue(stage: Stage, daysAgo: number): Promise<void> {
  if ((await completeTransfers(stage, 0)) === 0) return;
  await stage.as('compliance', async (context) => {
    const { id } = await prepareReport(context, regimeOf(stage));
    await lodgeReport(context, regimeOf(stage), id, { receiptNo: `DEMO-${4100 - daysAgo}` });
  });
}

/** One client pays a listed firm, and the match is confirmed. Another then pays its account under another name. */
async function stopAnAccount(stage: Stage): Promise<void> {
  const account = {
    type: 'company',
    countryCode: 'US',
    currencyCode: 'USD',
    address: '77 Dock Street, Tacoma',
    bankName: 'Willamette Trust',
    bankCode: 'WLMTUS66',
    accountNumber: '730051846',
  } as const;
  const payAs = async (client: (typeof BACKGROUND_CLIENTS)[number], name: string, amount: string) => {
    await topUp(stage, client, 'USD', 5000);
    const { id } = await stage.as(client.users[0].username, async (context) => {
      await createBeneficiary(context, { ...account, name });
      return pay(stage, context, name, parseMoney(amount, 'USD'));
    });
    await stage.asSystem((context) => screenPayment(context, id));
    return id;
  };
  const [first, second = first] = BACKGROUND_CLIENTS;
  const paymentId = await payAs(second, 'Qinglan Haiyun Shipping Co Ltd', '4200');
  await stage.as('compliance', async (context) =>
    decideAlert(context, (await latestAlertOn(context, paymentId)).id, {
      action: 'freeze',
      comment: 'The bill of lading names one of its vessels.',
    }),
  );
  await payAs(first, 'Puget Freight Agency LLC', '3850');
}

/** The published lists are not seeded, so that a visitor can load the real ones. The watchlist is invented. */
export const complianceDemo: DemoPart = {
  async populate(context, tenant) {
    const note = 'Invented entry';
    await addToWatchlist(context, {
      name: 'AL-NAWFALI, Samer Qasim',
      entityType: 'person',
      aliases: ['سامر قاسم النوفلي'],
      birthDate: '1967-08-21',
      idNumber: 'N00418833',
      note: `${note}: financier`,
    });
    await addToWatchlist(context, {
      name: 'Qinglan Haiyun Shipping Co Ltd',
      entityType: 'organisation',
      aliases: ['青岚海运有限公司'],
      note: `${note}: ship-to-ship transfers`,
    });

    for (const [at, client] of [...FEATURED_CLIENTS, ...BACKGROUND_CLIENTS].entries()) {
      const user = await findUser(context, client.users[0].username);
      if (!user) continue;
      await setAmlProfile(context, ownCompanyId(user), {
        riskRating: RATINGS[at] ?? 'medium',
        industry: INDUSTRIES[at],
        lei: client.users[0].role === 'Individual' ? undefined : inventedLei(client.names[tenant.id] ?? ''),
        paymentCycle: client.usualAmount > 5000 ? 'weekly' : 'monthly',
        nextReviewDate: addDays(dateIn(tenant.timeZone, context.now), DAYS_TO_REVIEW[at] ?? 365),
        expectedMonthlyVolume: String(client.usualAmount * 25),
        expectedCountries: client.payees.map((payee) => payee.countryCode),
      });
    }
  },

  async workingDay(stage, daysAgo) {
    for (const { id } of await openTickets(stage, 'retrospective'))
      await stage.as('compliance', (context) =>
        decideAlert(context, id, { action: 'pass', comment: 'In line with the invoices on file.' }),
      );
    if (daysAgo > 4 && daysAgo % 3 === 0) await lodgeWhatIsDue(stage, daysAgo);
  },

  async today(stage) {
    await completeTransfers(stage, 1);
    const client = BACKGROUND_CLIENTS.at(-1) ?? BACKGROUND_CLIENTS[0];
    for (const amount of ['9400', '9850', '9600'])
      await deposit(stage, client, parseMoney(amount, stage.tenant.baseCurrency));
    const structuring = (await openTickets(stage, 'retrospective')).at(-1);
    if (structuring) {
      const grounds =
        'Three deposits just under 10,000 in one morning, from a client whose deposits are usually far larger.';
      await stage.as('compliance', (context) =>
        recordMatter(context, { alertId: structuring.id, offence: 'moneyLaundering', grounds }),
      );
    }

    const match = (await openTickets(stage, 'screening')).at(-1);
    if (match) {
      const comment = "Please ask for this payee's date of birth, and the invoice behind the payments.";
      await stage.as('compliance', (context) => changeOwner(context, match.id, { owner: 'sales', comment }));
    }

    await stopAnAccount(stage);

    const companyId = ownCompanyId(await stage.user(BACKGROUND_CLIENTS[0].users[0].username));
    await stage.as('admin', (context) =>
      submitReview(context, {
        companyId,
        level: 'enhanced',
        riskRating: 'high',
        sourceOfFunds: 'Equipment sales and service contracts, per the audited accounts.',
        findings:
          'Ownership is unchanged and the directors were identified again. Payments to a possible watchlist match keep the rating high.',
      }),
    );
  },
};
