import { nameOf } from '#shared/contract/endpoint';
import type { ParsedFilterOf } from '#shared/contract/feed';
import { listOrdersOfAllTenants, ordersFeed } from '#shared/modules/dealing/orders/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { lookIntoEachTenant } from '#gateway/platform/cross-tenant';
import { Selection } from '#gateway/platform/feeds/selection';
import { orderRows } from './queries.js';

export async function ordersOfAllTenants(
  context: CommandContext<User>,
  filter: ParsedFilterOf<typeof ordersFeed>,
) {
  const { tx, actor } = context;
  const selection = new Selection(orderRows, actor, filter);
  const books = await lookIntoEachTenant(
    context,
    nameOf(listOrdersOfAllTenants),
    async ({ name: tenantName }) => {
      const records = await selection.page(tx, filter.limit);
      return records.map((record) => ({
        ...ordersFeed.row.staff.parse(orderRows.present(record, actor)),
        tenantName,
      }));
    },
  );
  return books
    .flat()
    .sort((one, other) => other.creationTime.localeCompare(one.creationTime))
    .slice(0, filter.limit);
}
