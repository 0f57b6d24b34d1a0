import { Typography } from '@mui/material';
import { useState } from 'react';
import type { FilterOf, RowOf } from '#shared/contract/feed';
import { amountOf, money, parseMoney } from '#shared/money/money';
import { authorisePayments, MAX_AUTHORISED_AT_ONCE, paymentsFeed } from '#shared/payments/contract';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney } from '#console/platform/hooks/use-format';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';

type StaffPayment = RowOf<typeof paymentsFeed, 'staff'>;

function Totals({ payments }: { payments: readonly StaffPayment[] }) {
  const groups = new Map<string, StaffPayment[]>();
  for (const payment of payments) {
    const key = payment.companyId + payment.currencyCode;
    groups.set(key, [...(groups.get(key) ?? []), payment]);
  }
  return (
    <Facts>
      {[...groups].map(([key, group]) => {
        const [{ companyName = '', currencyCode = '' } = {}] = group;
        const minor = group.reduce((sum, { amount }) => sum + parseMoney(amount, currencyCode).minor, 0n);
        return (
          <Fact key={key} label={`${companyName} (${group.length})`}>
            {showMoney(amountOf(money(currencyCode, minor)), currencyCode)}
          </Fact>
        );
      })}
    </Facts>
  );
}

/** Authorises the payments that match the grid's filter. The list is fixed at the click, so none slips in unseen. */
export function AuthoriseAll({ filter }: { filter: FilterOf<typeof paymentsFeed> }) {
  const rows =
    useRows<typeof paymentsFeed, 'staff'>(paymentsFeed, { ...filter, limit: MAX_AUTHORISED_AT_ONCE }).value ??
    [];
  const waiting = rows.filter((payment) => payment.allowedActions.includes('authorise'));
  const [chosen, setChosen] = useState<readonly StaffPayment[]>([]);
  if (waiting.length < 2) return null;

  return (
    <ConfirmAction
      label="Authorise all"
      title={`Authorise ${chosen.length} payments?`}
      done={`${chosen.length} payments authorised`}
      endpoint={authorisePayments}
      onOpen={() => setChosen(waiting)}
      input={() => ({
        body: { payments: chosen.map(({ id, version }) => ({ id, expectedVersion: version })) },
      })}
    >
      <Totals payments={chosen} />
      <Typography>If any has changed since, none is authorised.</Typography>
    </ConfirmAction>
  );
}
