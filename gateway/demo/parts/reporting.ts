import { addDays } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import type { TemplateDetails } from '#shared/reports/contract';
import { submitMove } from '../../modules/services/moving-in/index.js';
import { closeBooks } from '../../reports/general-ledger/index.js';
import { saveTemplate } from '../../reports/templates/index.js';
import type { DemoPart } from '../part.js';

const TEMPLATES: readonly Omit<TemplateDetails, 'recipientIds' | 'format'>[] = [
  {
    name: 'Revenue by client',
    dataset: 'revenue',
    columns: ['amount'],
    filters: [],
    groupBy: ['client', 'part'],
    period: 'last30Days',
    schedule: 'weekly',
  },
  {
    name: 'Payments completed, by country',
    dataset: 'payments',
    columns: ['amount', 'fee'],
    filters: [{ column: 'status', operator: 'is', value: 'completed' }],
    groupBy: ['country'],
    period: 'last7Days',
    schedule: 'daily',
  },
  {
    name: 'Month-end balances',
    dataset: 'balances',
    columns: ['client', 'clientReference', 'currency', 'balance'],
    filters: [],
    groupBy: [],
    period: 'lastMonth',
    schedule: 'monthly',
  },
];

const MOVING_IN = [
  {
    client: '20417',
    name: 'Larkspur Cycle Imports',
    type: 'Company',
    email: 'accounts@larkspur-cycles.example',
  },
  {
    client: '20452',
    name: 'Greywater Marine Supplies',
    type: 'Company',
    email: 'finance@greywater-marine.example',
  },
  { client: '20488', name: 'Odette Farrant', type: 'Individual', email: '' },
];

export const reportingDemo: DemoPart = {
  /** A few days back, so that the daily report has run. */
  async workingDay(stage, daysAgo) {
    if (daysAgo > 3) return;
    await stage.as('treasury', async (context) => {
      if (await context.tx.selectFrom('reportTemplates').select('id').executeTakeFirst()) return;
      for (const template of TEMPLATES)
        await saveTemplate(context, {
          ...template,
          format: 'csv',
          summary: true,
          recipientIds: [context.actor.id],
        });
    });
  },

  async today(stage) {
    const { timeZone, countryCode } = stage.tenant;
    await stage.as('treasury', async (context) => {
      await closeBooks(context, addDays(dateIn(timeZone, context.now), -2));
      const rows = MOVING_IN.map((client, index) => ({
        line: index + 2,
        values: { ...client, countryCode, businessNumber: '', address: '', city: '', postcode: '' },
        problems: new Map<string, string>(),
      }));
      await submitMove(context, 'clients', { name: 'clients from the old system.xlsx', rows });
    });
  },
};
