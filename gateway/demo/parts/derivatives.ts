import { refusalIn } from '#shared/contract/refusal';
import {
  MESSAGES,
  UPI_PRODUCT_NAMES,
  type UpiProduct,
} from '#shared/modules/services/derivative-reports/line';
import { pairOf } from '#shared/money/pair';
import { SIMULATED_CURRENCIES } from '../../adapters/rates/simulated-path.js';
import {
  acceptDisclosure,
  classifyClient,
  publishDisclosure,
} from '../../modules/dealing/derivative-terms/index.js';
import { providerNamed } from '../../modules/dealing/hedging/index.js';
import { todayOf } from '../../modules/parties/tenants/index.js';
import {
  identifyProvider,
  lodgeReport,
  prepareReport,
  seedUpis,
  setReportingEntity,
  takeRejections,
} from '../../modules/services/derivative-reports/index.js';
import { ownCompanyId } from '../../platform/actor.js';
import { BACKGROUND_CLIENTS, FEATURED_CLIENTS } from '../cast.js';
import { inventedLei } from '../invented-lei.js';
import type { DemoPart } from '../part.js';
import type { Stage } from '../stage.js';
import { PROVIDERS } from './hedging.js';
import { VOLATILITIES } from './options.js';

const LODGE_EVERY_DAYS = 3;
const RETAIL = ['individual', 'amy.zhou'];

const DISCLOSURE = {
  clientClass: 'retail',
  title: 'Product Disclosure Statement (specimen)',
  textEn:
    'This is an invented document, for the demonstration.\n\nA forward binds you to deal at its rate on its date, even if the market has become better. We hold a deposit against it, and may call for more if the market moves against you. Cancelling it or changing its date can cost you money.',
  textZh:
    '本文件为演示而虚构。\n\n远期合约要求您在约定日期按约定汇率交易，即使届时市场汇率更为有利。我们会冻结保证金，并可能在市场对您不利时要求追加。取消合约或更改日期可能产生费用。',
} as const;

const pairsOf = (currencies: readonly string[]) =>
  currencies.flatMap((one, at) => currencies.slice(at + 1).map((other) => pairOf(one, other)));

/** Invented, and counted from QZDM00000001: forwards in every pair, and options in those that can be quoted. */
function inventedUpis() {
  return (Object.keys(UPI_PRODUCT_NAMES) as UpiProduct[])
    .flatMap((product) =>
      (product === 'forward' ? pairsOf(SIMULATED_CURRENCIES) : Object.keys(VOLATILITIES)).map(
        (currencyPair) => ({ product, currencyPair }),
      ),
    )
    .map((each, at) => ({ ...each, upi: `QZDM${String(at + 1).padStart(8, '0')}` }));
}

const reports = ({ tenant }: Stage) => tenant.countryCode === 'AU';

/** Gives the report of trades, if any was due. */
function lodgeWhatIsDue(stage: Stage, receipt: number) {
  return stage.as('compliance', async (context) => {
    const lodged: Awaited<ReturnType<typeof prepareReport>>[] = [];
    for (const message of MESSAGES)
      await refusalIn(prepareReport(context, message).then((report) => lodged.push(report)));
    for (const [at, { id }] of lodged.entries())
      await lodgeReport(context, id, { receiptNo: `DEMO-${4100 - receipt * 2 + at}` });
    return lodged.find(({ message }) => message === 'trades');
  });
}

export const derivativesDemo: DemoPart = {
  async populate(context, tenant) {
    if (tenant.countryCode !== 'AU') return;
    await setReportingEntity(context, { lei: inventedLei(tenant.name) });
    await seedUpis(context, inventedUpis());
  },

  async firstThing(stage) {
    if (!reports(stage)) return;
    const clients: { companyId: string; isRetail: boolean }[] = [];
    for (const [{ username }] of [...FEATURED_CLIENTS, ...BACKGROUND_CLIENTS].map(({ users }) => users))
      clients.push({
        companyId: ownCompanyId(await stage.user(username)),
        isRetail: RETAIL.includes(username),
      });

    await stage.as('compliance', async (context) => {
      const connected = stage.sandbox.provider.providersOf(context.tenantId).map(({ name }) => name);
      for (const name of [...PROVIDERS, ...connected]) {
        const { id } = await providerNamed(context, name);
        await identifyProvider(context, id, { lei: inventedLei(name), givesUti: false });
      }
      const { id } = await publishDisclosure(context, {
        ...DISCLOSURE,
        requiredFrom: await todayOf(context),
      });
      for (const { companyId, isRetail } of clients) {
        await classifyClient(
          context,
          companyId,
          isRetail
            ? { clientClass: 'retail', reason: 'Meets no test of a wholesale client' }
            : {
                clientClass: 'wholesale',
                ground: 'largeBusiness',
                reason: 'Its payroll shows over 20 employees',
              },
        );
        if (isRetail)
          await acceptDisclosure(context, {
            companyId,
            disclosureId: id,
            evidence: 'Signed with the application',
          });
      }
    });
  },

  async workingDay(stage, daysAgo) {
    if (reports(stage) && daysAgo % LODGE_EVERY_DAYS === 0) await lodgeWhatIsDue(stage, daysAgo);
  },

  /** Before today's dealing, which is left due. The repository rejects the last valuation. */
  async today(stage) {
    const report = reports(stage) && (await lodgeWhatIsDue(stage, 0));
    if (!report) return;
    const unsaid = {
      fileId: '',
      uti: '',
      portfolio: '',
      action: '',
      reportedAt: '',
      eventAt: '',
      receivedOn: '',
    };
    const reason = 'DEMO-104: The valuation arrived before its cut-off time';
    const rejection = { ...unsaid, recordId: `${report.referenceNo}-${report.lineCount}`, reason };
    const file = { name: 'specimen.txt', contentType: 'text/plain', content: Buffer.from(reason) };
    await stage.as('compliance', (context) => takeRejections(context, [{ file, rejections: [rejection] }]));
  },
};
