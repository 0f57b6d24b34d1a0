import type { ComponentType } from 'react';
import TaskAlt from '@mui/icons-material/TaskAlt';
import { approvalsFeed, type ApprovalKind } from '#shared/modules/money/approvals/contract';
import type { Text } from '#shared/text/language';
import type { Screen } from '#console/platform/app-definition';
import type { AppName } from '#console/platform/app-name';

export type ClientApp = Exclude<AppName, 'staff'>;

/** One area's routes in each client app. */
export type AreaScreens = Partial<Record<ClientApp, readonly Screen[]>>;

/** The client menus' headings, in order. */
export const CLIENT_GROUPS = {
  wallet: ['Wallet', '钱包'],
  exchange: ['Exchange', '换汇'],
  pay: ['Pay', '付款'],
  control: ['Risk control', '风险控制'],
  history: ['History', '记录'],
  manage: ['Manage', '管理'],
  help: ['Help', '帮助'],
} as const satisfies Record<string, Text>;

const APPROVED_UNDER = {
  conversion: 'CONVERSION',
  order: 'ORDER',
  payment: 'PAYMENT',
  batch: 'PAYMENT',
  beneficiary: 'PAYMENT',
} as const;

export function approvalScreens(
  kind: ApprovalKind,
  label: Text,
  list: ComponentType,
  detail: ComponentType,
): Screen[] {
  const path = `/risk-control/${kind}-approval`;
  const access = [`RISK.${APPROVED_UNDER[kind]}:read`] as const;
  const count = { feed: approvalsFeed, filter: { kind, status: ['pending'] } };
  return [
    { path, access, component: list, menu: { group: CLIENT_GROUPS.control, label, icon: TaskAlt, count } },
    { path: `${path}/detail/:id`, access, component: detail },
  ];
}
