import { DETAIL_GROUPS, DETAIL_NAMES } from '#shared/modules/services/regulatory/details';
import type { Regime } from '#shared/modules/compliance/due-diligence/regime';
import { KIND_NAMES, type TransferStep } from '#shared/modules/services/regulatory/transfer';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { Fact, Facts } from '#console/ui/Facts';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { Timeline } from '#console/ui/Timeline';
import { showDetail } from './details';
import { CONTRACTS, noteOn, TransferActions, TransferStatus, type Transfer } from './transfer';

const STEPS: Record<TransferStep, string> = {
  found: 'Found in the ledger',
  amended: 'Details changed',
  corrected: 'Corrected after reporting',
  excluded: 'Excluded',
  included: 'Included',
  reopened: 'Reopened',
  prepared: 'Put into a report',
  unprepared: 'Its report was discarded',
  reported: 'Reported',
  receiptCorrected: 'Receipt corrected',
};

function Detail({ regime, transfer }: { regime: Regime; transfer: Transfer }) {
  const format = useFormat();
  const { kind, sourceId, referenceNo, details, missing } = transfer;
  const source = kind === 'paymentReturn' ? 'payment' : kind;
  return (
    <DetailLayout
      title={`${KIND_NAMES[kind]} of ${showMoney(transfer.amount, transfer.currencyCode)}`}
      referenceNo={referenceNo}
      status={<TransferStatus {...transfer} />}
      actions={<TransferActions regime={regime} transfer={transfer} />}
      aside={<Timeline entries={transfer.timeline} labelOf={(step) => STEPS[step]} />}
    >
      <Panel title="Transfer">
        <Facts>
          <Fact label="Note" strong>
            {noteOn(transfer)}
          </Fact>
          <Fact label={transfer.direction === 'in' ? 'Came in on' : 'Went out on'}>
            {format.date(transfer.movedOn)}
          </Fact>
          <Fact label="Report by">{transfer.status === 'due' && format.date(transfer.dueOn)}</Fact>
          <Fact label="Transaction">
            {sourceId && (source === 'payment' || source === 'deposit') && (
              <ScreenLink to={source} id={sourceId}>
                {referenceNo}
              </ScreenLink>
            )}
          </Fact>
        </Facts>
      </Panel>
      {DETAIL_GROUPS.map(({ title, fields }) => (
        <Panel key={title} title={title}>
          <Facts>
            {fields.map((field) => (
              <Fact key={field} label={DETAIL_NAMES[field]}>
                {missing.includes(field) ? (
                  <StatusChip label="Missing" tone="bad" />
                ) : (
                  showDetail(field, details[field], format)
                )}
              </Fact>
            ))}
          </Facts>
        </Panel>
      ))}
    </DetailLayout>
  );
}

const Live = ({ regime }: { regime: Regime }) => (
  <LiveRecord feed={CONTRACTS[regime].transfersFeed}>
    {(transfer) => <Detail regime={regime} transfer={transfer} />}
  </LiveRecord>
);

export const IftiDetail = () => <Live regime="ifti" />;
export const PtrDetail = () => <Live regime="ptr" />;
