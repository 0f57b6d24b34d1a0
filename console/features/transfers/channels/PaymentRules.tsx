import type { ReactNode } from 'react';
import { paymentRulesFeed } from '#shared/modules/transfers/channels/contract';
import type { RowOf } from '#shared/contract/feed';
import { useRows } from '#console/platform/hooks/use-feed';
import { WhenLoaded } from '#console/ui/States';

export type Rules = RowOf<typeof paymentRulesFeed>;

/** Follows the tenant's payment settings. */
export function PaymentRules({ children }: { children: (rules: Rules) => ReactNode }) {
  return (
    <WhenLoaded loaded={useRows(paymentRulesFeed, {})}>{([rules]) => rules && children(rules)}</WhenLoaded>
  );
}
