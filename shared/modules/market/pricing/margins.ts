import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, expectedVersion, pair, text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { rule } from '../../../contract/validation.js';
import { Decimal } from '../../../money/money.js';
import type { Pair } from '../../../money/pair.js';

export const marginRefusals = defineRefusals({
  ownMarginProposal: {
    status: 403,
    text: ['A second person must approve a negative margin.', '负点差须由另一人批准。'],
  },
  marginNotSet: {
    status: 422,
    text: [
      'This kind of deal is not offered yet: treasury has still to confirm its pricing.',
      '此类交易暂未开放：资金部门尚未确认定价。',
    ],
  },
  noMarginProposal: {
    status: 409,
    text: ['No change of margins is waiting for approval.', '没有等待批准的点差变更。'],
  },
});

export const MARGIN_KINDS = ['spot', 'forward', 'order', 'change', 'option'] as const;
export type MarginKind = (typeof MARGIN_KINDS)[number];

/** Stands where a company's id would, for the margins that apply to every client. */
export const TENANT_MARGINS_ID = '00000000-0000-0000-0000-000000000000';

const outOfRange = rule(
  'Enter a margin from -5 to 20, with at most 6 decimals',
  '点差须在 -5 至 20 之间，最多 6 位小数',
);

export const marginPercent = z
  .string()
  .regex(/^-?\d{1,2}(\.\d{1,6})?$/, { error: outOfRange, abort: true })
  .refine((value) => Number(value) >= -5 && Number(value) <= 20, outOfRange)
  .meta({ example: '0.5' });

const specialGroup = z.object({
  name: text(60),
  percent: marginPercent,
  pairs: z.array(pair).min(1, rule('Choose at least one pair', '请至少选择一个货币对')).max(60),
});

const REPEATED = {
  name: rule('Another group has this name', '已有同名分组'),
  percent: rule(
    'Another group has this margin. Add the pairs to that one',
    '已有分组使用此点差，请将货币对加入该分组',
  ),
  pairs: rule('A pair can be in only one group', '每个货币对只能属于一个分组'),
};

function checkGroups(groups: z.output<typeof specialGroup>[], context: z.RefinementCtx): void {
  const seen = new Set<string>();
  groups.forEach((group, index) => {
    const values = {
      name: [group.name.toLowerCase()],
      percent: [String(Number(group.percent))],
      pairs: group.pairs,
    };
    for (const field of ['name', 'percent', 'pairs'] as const) {
      const isRepeated =
        values[field].filter((value) => seen.size === seen.add(field + value).size).length > 0;
      if (isRepeated) context.addIssue({ code: 'custom', path: [index, field], message: REPEATED[field] });
    }
  });
}

const optionalPercent = marginPercent.optional();

/** Percentages. `default` covers the kinds that are left out, and without it they are inherited. */
export const marginSchedule = z.object({
  default: optionalPercent,
  spot: optionalPercent,
  forward: optionalPercent,
  order: optionalPercent,
  change: optionalPercent,
  option: optionalPercent,
  specialGroups: z.array(specialGroup).max(30).superRefine(checkGroups).optional(),
});
export type MarginSchedule = z.output<typeof marginSchedule>;

/**
 * `schedules` are the company's and then the tenant's. A special group for the pair beats both their margins by kind.
 * With none set, there is no new deal of that kind, but one that exists can always be changed or closed.
 */
export function marginIn(
  schedules: readonly MarginSchedule[],
  kind: MarginKind,
  ofPair?: Pair,
): string | undefined {
  const special = schedules
    .flatMap((each) => each.specialGroups ?? [])
    .find((group) => group.pairs.some((each) => each === ofPair));
  return (
    special?.percent ??
    schedules.map((each) => each[kind] ?? each.default).find((percent) => percent !== undefined) ??
    (kind === 'change' ? '0' : undefined)
  );
}

export function hasNegativeMargin({ specialGroups = [], ...byKind }: MarginSchedule): boolean {
  return [...Object.values(byKind), ...specialGroups.map((group) => group.percent)].some((percent) =>
    Decimal(percent ?? 0).lt(0),
  );
}

const row = z.object({
  id: z.string(),
  name: z.string(),
  margins: marginSchedule,
  /** A change that has a negative margin, and waits for a second person. */
  proposal: z.object({ margins: marginSchedule, by: z.string() }).nullable(),
  version: z.number(),
  allowedActions: z.array(z.enum(['edit', 'approve', 'reject'])),
});

const editors = ['CLIENT-MANAGEMENT.SETTING:update'] as const;

export const marginsFeed = feed({
  name: 'margins',
  access: ['CLIENT-MANAGEMENT.SETTING:read'],
  filter: filterOf({ search, proposed: z.union([z.boolean(), z.stringbool()]).optional() }),
  row,
});

export const listMargins = listEndpoint(
  marginsFeed,
  'company/settings/summary',
  "The tenant's margins and each client's",
);

export const getMargins = endpoint({
  method: 'GET',
  path: 'company/settings/{id}',
  summary: "One client's own margins",
  access: marginsFeed.access,
  params: byId,
  reply: row,
});

export const setCompanyMargins = endpoint({
  method: 'POST',
  path: 'company/settings/margin/{id}',
  summary: "Replace a client's own margins. With a negative one, the change waits for a second person",
  access: editors,
  params: byId,
  body: marginSchedule.extend({ expectedVersion }),
  reply: row,
});

export const getTenantMargins = endpoint({
  method: 'GET',
  path: 'application/globalsettings/margin',
  summary: 'The margins of clients that have none of their own',
  access: marginsFeed.access,
  reply: row,
});

export const setTenantMargins = endpoint({
  method: 'POST',
  path: 'application/globalsettings/margin',
  summary: "Replace the tenant's margins. With a negative one, the change waits for a second person",
  access: editors,
  body: setCompanyMargins.body,
  reply: row,
});

export const decideMargins = endpoint({
  method: 'PUT',
  path: 'company/settings/margin/approval/{id}',
  summary: "Approve or reject margins that include a negative one. The nil id means the tenant's",
  access: editors,
  params: byId,
  body: z.object({ action: z.enum(['approve', 'reject']), expectedVersion }),
  reply: row,
  refusals: [marginRefusals.ownMarginProposal, marginRefusals.noMarginProposal],
});
