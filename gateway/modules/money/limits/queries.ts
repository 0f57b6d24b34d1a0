import { sql } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import { companyLimitsFeed, memberLimitsFeed } from '#shared/modules/money/limits/contract';
import { amountOf, Decimal, money, parseMoney } from '#shared/money/money';
import { tenantSettings } from '#shared/catalogue/settings';
import { contains } from '#gateway/platform/db/search';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { limitVersions } from './store.js';

const defaults = tenantSettings.pick({ defaultLimits: true, defaultTerms: true });

const aud = (minor: bigint) => amountOf(money('AUD', minor));
const audOrNull = (minor: bigint | null) => (minor === null ? null : aud(minor));
const minorOf = (amount: string) => parseMoney(amount, 'AUD').minor;
const lower = (one: bigint, other: bigint | null) => (other !== null && other < one ? other : one);

function layers(byStaff: bigint | null, byCompany: bigint | null) {
  const effective = byStaff === null ? byCompany : lower(byStaff, byCompany);
  return { byStaff: audOrNull(byStaff), byCompany: audOrNull(byCompany), effective: audOrNull(effective) };
}

function companyLayers(byStaff: bigint | null, byCompany: bigint | null, byDefault: string) {
  const effective = aud(lower(byStaff ?? minorOf(byDefault), byCompany));
  return { ...layers(byStaff, byCompany), byDefault: aud(minorOf(byDefault)), effective };
}

const SINGLES = [
  'staff.singleConversion',
  'staff.singlePayment',
  'own.singleConversion as ownConversion',
  'own.singlePayment as ownPayment',
] as const;

export const companyLimitRows = feedSource({
  feed: companyLimitsFeed,
  scope: 'company',
  topics: ['limit', 'company'],
  sorts: sortsForAll({ companyName: 'companyName', hedgingUsed: 'usedMinor' }),

  query(tx, { search }, audience) {
    const query = tx
      .selectFrom('companies')
      .leftJoin('limits as staff', (join) =>
        join.onRef('staff.holderId', '=', 'companies.id').on('staff.setBy', '=', 'staff'),
      )
      .leftJoin('limits as own', (join) =>
        join.onRef('own.holderId', '=', 'companies.id').on('own.setBy', '=', 'company'),
      )
      .select([
        'companies.id',
        'companies.id as companyId',
        'companies.seq',
        'companies.name as companyName',
        'referenceNo',
      ])
      .select(limitVersions.column('companies.id').as('version'))
      .select([...SINGLES, 'staff.hedging', 'own.hedging as ownHedging'])
      .select(['staff.tenorDays', 'staff.initialMarginPercent', 'staff.maxUnrealisedLoss'])
      .select(sql<unknown>`(select settings from tenants)`.as('settings'))
      .select(
        sql<string>`(select coalesce(sum(aud_minor), 0) from limit_usage
          where company_id = companies.id and unsettled and (${audience === 'staff'} or not hidden))`.as(
          'usedMinor',
        ),
      );
    return search ? query.where(contains(['companies.name', 'referenceNo'], search)) : query;
  },

  present(row) {
    const { defaultLimits, defaultTerms } = defaults.parse(row.settings);
    const hedging = companyLayers(row.hedging, row.ownHedging, defaultLimits.hedging);
    const availableMinor = minorOf(hedging.effective) - BigInt(row.usedMinor);
    return {
      ...row,
      singleConversion: companyLayers(
        row.singleConversion,
        row.ownConversion,
        defaultLimits.singleConversion,
      ),
      singlePayment: companyLayers(row.singlePayment, row.ownPayment, defaultLimits.singlePayment),
      hedging,
      hedgingUsed: aud(BigInt(row.usedMinor)),
      hedgingAvailable: aud(availableMinor > 0n ? availableMinor : 0n),
      tenorDays: row.tenorDays ?? defaultTerms.tenorDays,
      initialMarginPercent: Decimal(row.initialMarginPercent ?? defaultTerms.initialMarginPercent).toFixed(),
      maxUnrealisedLoss: aud(row.maxUnrealisedLoss ?? minorOf(defaultTerms.maxUnrealisedLoss)),
    };
  },
});

export const memberLimitRows = feedSource({
  feed: memberLimitsFeed,
  scope: 'company',
  topics: ['limit', 'member'],

  query: (tx) =>
    tx
      .selectFrom('memberships')
      .innerJoin('users', 'users.id', 'memberships.userId')
      .innerJoin('roles', 'roles.id', 'memberships.roleId')
      .leftJoin('limits as staff', (join) =>
        join.onRef('staff.holderId', '=', 'memberships.id').on('staff.setBy', '=', 'staff'),
      )
      .leftJoin('limits as own', (join) =>
        join.onRef('own.holderId', '=', 'memberships.id').on('own.setBy', '=', 'company'),
      )
      .select([
        'memberships.id',
        'memberships.seq',
        'memberships.companyId',
        'users.name as userName',
        'roles.name as roleName',
      ])
      .select(limitVersions.column('memberships.id').as('version'))
      .select([...SINGLES, 'staff.dailyTotal', 'own.dailyTotal as ownDailyTotal'])
      .select(
        sql<{ day: CalendarDate; minor: string } | null>`(
          select jsonb_build_object('day', day, 'minor', sum(aud_minor)::text) from limit_usage
          where user_id = users.id and company_id = memberships.company_id group by day order by day desc limit 1)`.as(
          'lastUsed',
        ),
      )
      .where('memberships.status', '=', 'active'),

  present: (row) => ({
    ...row,
    singleConversion: layers(row.singleConversion, row.ownConversion),
    singlePayment: layers(row.singlePayment, row.ownPayment),
    dailyTotal: layers(row.dailyTotal, row.ownDailyTotal),
    lastUsed: row.lastUsed && { day: row.lastUsed.day, amount: aud(BigInt(row.lastUsed.minor)) },
  }),
});
