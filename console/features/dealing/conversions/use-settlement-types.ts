import { SETTLEMENT_TYPES } from '#shared/modules/dealing/conversions/contract';
import { facilitiesFeed, previewDrawdown } from '#shared/modules/money/credit/contract';
import { useMay, useServices } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useAside } from '#console/platform/hooks/use-loaded';

/** A client is offered the credit facility only if it has one. */
export function useSettlementTypes() {
  const [may, isStaff] = [useMay(), useServices().app === 'staff'];
  const mayDraw = may(previewDrawdown.access);
  const own = useAside(
    useRows(facilitiesFeed, !isStaff && mayDraw && may(facilitiesFeed.access) ? {} : null),
  );
  return SETTLEMENT_TYPES.filter((type) => type !== 'creditFacility' || (mayDraw && own?.length !== 0));
}
