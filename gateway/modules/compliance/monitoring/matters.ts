import { randomUUID } from 'node:crypto';
import { HOUR_MS } from '#shared/calendar/date';
import { addBusinessDays, openIn } from '#shared/calendar/value-date';
import { dateIn, momentIn } from '#shared/calendar/zone';
import type { BodyOf } from '#shared/contract/endpoint';
import * as contract from '#shared/modules/compliance/monitoring/matters';
import { may } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { lifecycle, whichOf, type Tracked } from '#gateway/platform/records/lifecycle';
import { recordStore } from '#gateway/platform/records/record-store';
import { newReference } from '#gateway/platform/records/reference';
import { getCompany } from '../../parties/clients/index.js';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { calendarOf } from '../../market/pricing/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { alerts } from './store.js';

/** It leaves no trace on its ticket or its client, so that nobody outside compliance can infer it. */
interface Matter extends Tracked<contract.MatterStatus, contract.MatterStep> {
  readonly clientName: string;
  readonly alertId: string | null;
  readonly offence: contract.Offence;
  readonly grounds: string;
  readonly dueAt: Date;
  readonly receiptNo: string | null;
  readonly reminded: boolean;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    suspiciousMatters: TableOf<Matter, 'timeline'>;
  }
}

const REMIND_HOURS_BEFORE = 12;

const matters = recordStore<Matter>({
  table: 'suspiciousMatters',
  topic: 'suspiciousMatter',
  staffOnlySteps: contract.MATTER_STEPS,
});

const { can, advance } = lifecycle<Matter>({
  recorded: { from: ['due'] },
  noted: { from: ['due', 'lodged', 'withdrawn'] },
  lodged: { from: ['due'], to: 'lodged' },
  withdrawn: { from: ['due'], to: 'withdrawn' },
});

/** The last minute of the last business day, or a number of hours for terrorism financing. */
async function deadlineFor(context: CommandContext, offence: contract.Offence): Promise<Date> {
  const { timeZone, baseCurrency, settings } = await tenantOf(context);
  if (offence === 'terrorismFinancing')
    return new Date(context.now.getTime() + settings.compliance.terrorismMatterHours * HOUR_MS);
  const isOpen = openIn([baseCurrency], (await calendarOf(context)).isHoliday);
  return momentIn(
    timeZone,
    addBusinessDays(isOpen, dateIn(timeZone, context.now), settings.compliance.suspiciousMatterBusinessDays),
    '23:59',
  );
}

export async function recordMatter(
  context: CommandContext,
  { alertId, companyId = '', offence, grounds }: BodyOf<typeof contract.recordMatter>,
): Promise<Matter> {
  const about = alertId
    ? await alerts.get(context, alertId)
    : { companyId, clientName: (await getCompany(context, companyId)).name };
  const matter: Matter = {
    id: randomUUID(),
    referenceNo: newReference('SM'),
    status: 'due',
    companyId: about.companyId,
    clientName: about.clientName,
    alertId: alertId ?? null,
    offence,
    grounds,
    dueAt: await deadlineFor(context, offence),
    receiptNo: null,
    reminded: false,
    timeline: [],
    createdAt: context.now,
  };
  return matters.insert(context, advance(matter, 'recorded', context));
}

const STEP_OF = { note: 'noted', lodge: 'lodged', withdraw: 'withdrawn' } as const;

export async function handleMatter(
  context: CommandContext,
  id: string,
  { action, text, expectedVersion }: BodyOf<typeof contract.handleMatter>,
): Promise<Matter> {
  const matter = await matters.lock(context, id, expectedVersion);
  const next = advance(matter, STEP_OF[action], context, text);
  return matters.update(context, matter, action === 'lodge' ? { ...next, receiptNo: text } : next);
}

export async function remindOfMatters(context: CommandContext): Promise<void> {
  const due = await context.tx
    .updateTable('suspiciousMatters')
    .set({ reminded: true })
    .where((where) => where.and({ status: 'due', reminded: false }))
    .where('dueAt', '<=', new Date(context.now.getTime() + REMIND_HOURS_BEFORE * HOUR_MS))
    .returning(['id', 'referenceNo'])
    .execute();
  for (const { id, referenceNo } of due) {
    await notify(context, await usersWith(context, 'COMPLIANCE.SUSPICIOUS-MATTER:update', null), {
      text: '{{referenceNo}} must be lodged within {{hours}} hours',
      values: { referenceNo, hours: REMIND_HOURS_BEFORE },
      link: { kind: 'suspiciousMatter', id },
      urgent: true,
    });
  }
}

export const matterRows = feedSource({
  feed: contract.mattersFeed,
  scope: 'tenant',
  topics: ['suspiciousMatter'],
  sorts: { staff: { dueAt: 'dueAt' } },
  query(tx, { status, search }) {
    let query = tx.selectFrom('suspiciousMatters').selectAll();
    if (status) query = query.where('status', 'in', status);
    return search ? query.where(contains(['referenceNo', 'clientName', 'receiptNo'], search)) : query;
  },
  present(matter, viewer) {
    const handles = may(viewer, contract.handleMatter.access);
    return {
      ...matter,
      companyName: matter.clientName,
      dueAt: matter.dueAt.toISOString(),
      creationTime: matter.createdAt.toISOString(),
      version: matter.timeline.length,
      timeline: [...matter.timeline],
      allowedActions: whichOf({
        note: handles,
        lodge: handles && can(matter, 'lodged'),
        withdraw: handles && can(matter, 'withdrawn'),
      }),
    };
  },
});
