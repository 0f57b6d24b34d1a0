import type { Audience } from '#shared/access/permissions';
import type { RowOf } from '#shared/contract/feed';
import type { ordersFeed } from '#shared/modules/dealing/orders/contract';

export type Order = RowOf<typeof ordersFeed, Audience>;
export type StaffOrder = RowOf<typeof ordersFeed, 'staff'>;

export const isForStaff = (order: Order): order is StaffOrder => 'triggerRate' in order;
export const isUnfinished = ({ status }: Order) => ['pendingApproval', 'open', 'triggered'].includes(status);
