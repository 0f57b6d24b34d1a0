import { Stack } from '@mui/material';
import { alertsFeed, type AlertStep } from '#shared/monitoring/contract';
import { paymentsFeed } from '#shared/payments/contract';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney } from '#console/platform/hooks/use-format';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { Fact, Facts } from '#console/ui/Facts';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { WhenLoaded } from '#console/ui/States';
import { Timeline } from '#console/ui/Timeline';
import { PaymentList } from '../payments/MyPayments';
import { PaymentFacts } from '../payments/PaymentFacts';
import { AlertActions, AlertStatusChip, HitFacts, type Alert } from './alert';

const STEPS: Record<AlertStep, string> = {
  raised: 'Alert raised',
  passed: 'Passed as a false positive',
  rejected: 'Payment rejected',
  frozen: 'Money frozen',
  releaseApproved: 'Release approved',
  released: 'Money released',
};

function Detail({ alert }: { alert: Alert }) {
  const payments = useRows<typeof paymentsFeed, 'staff'>(paymentsFeed, { id: alert.subjectId });
  const aside = (
    <Stack spacing={2}>
      <Timeline entries={alert.timeline} labelOf={(step) => STEPS[step]} setbacks={['rejected', 'frozen']} />
      <Panel title="The client's recent payments">
        <PaymentList filter={{ companyId: alert.companyId, limit: 6 }} />
      </Panel>
    </Stack>
  );
  return (
    <DetailLayout
      title={`Watchlist alert on ${showMoney(alert.amount, alert.currencyCode)}`}
      referenceNo={alert.referenceNo}
      status={<AlertStatusChip status={alert.status} />}
      actions={<AlertActions alert={alert} />}
      aside={aside}
    >
      {alert.hits.map((hit) => (
        <Panel key={hit.party + hit.entryId} title="Possible match">
          <Facts>
            <HitFacts hit={hit} />
          </Facts>
        </Panel>
      ))}
      <Panel title="Payment">
        <WhenLoaded loaded={payments}>
          {([payment]) => (
            <Facts>
              <Fact label="Reference">
                <ScreenLink to="payment" id={alert.subjectId}>
                  {alert.subjectReferenceNo}
                </ScreenLink>
              </Fact>
              {payment && <PaymentFacts payment={payment} />}
            </Facts>
          )}
        </WhenLoaded>
      </Panel>
    </DetailLayout>
  );
}

export function AlertDetail() {
  return <LiveRecord feed={alertsFeed}>{(alert) => <Detail alert={alert} />}</LiveRecord>;
}
