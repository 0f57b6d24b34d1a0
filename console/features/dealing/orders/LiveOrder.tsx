import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { ordersFeed } from '#shared/modules/dealing/orders/contract';
import { useTenant, VisitedTenant } from '#console/platform/hooks/context';
import { LiveRecord } from '#console/ui/DetailLayout';
import type { Order } from './order';

export function InTenant({ tenantId, children }: { tenantId: string | undefined; children: ReactNode }) {
  return <VisitedTenant value={tenantId === useTenant().id ? undefined : tenantId}>{children}</VisitedTenant>;
}

/** Follows the order that the URL names, in the tenant that it names. */
export function LiveOrder({ children }: { children: (order: Order) => ReactNode }) {
  return (
    <InTenant tenantId={useParams().tenantId}>
      <LiveRecord feed={ordersFeed}>{children}</LiveRecord>
    </InTenant>
  );
}
