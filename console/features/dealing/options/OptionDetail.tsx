import { Alert } from '@mui/material';
import { getOptionRevenue, optionsFeed } from '#shared/modules/dealing/options/contract';
import { wordsOf } from '#shared/text/words';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { Fact, Facts } from '#console/ui/Facts';
import { Panel } from '#console/ui/Page';
import { PlainTable } from '#console/ui/PlainTable';
import { ScreenLink } from '#console/ui/ScreenLink';
import { Timeline } from '#console/ui/Timeline';
import { useAside } from '#console/platform/hooks/use-loaded';
import { WhenLoaded } from '#console/ui/States';
import { MarketFacts, OptionActions, type Option } from './OptionActions';
import { Status, StructureFacts } from './StructureFacts';

export function Expiries({ quotationId }: { quotationId: string }) {
  const format = useFormat();
  const options = useRows(optionsFeed, { quotationId });
  return (
    <Panel title="Expiries">
      <WhenLoaded loaded={options} rows={2}>
        {(all) => (
          <PlainTable
            name="Every expiry"
            headers={['Option', 'Expires', 'Settles', 'Status']}
            rows={all
              .toSorted((one, other) => one.expiryDate.localeCompare(other.expiryDate))
              .map(({ id, referenceNo, expiryDate, deliveryDate, status }) => [
                <ScreenLink key={id} to="option" id={id}>
                  {referenceNo}
                </ScreenLink>,
                format.date(expiryDate),
                format.date(deliveryDate),
                <Status key={id} status={status} />,
              ])}
          />
        )}
      </WhenLoaded>
    </Panel>
  );
}

function Revenue({ id }: { id: string }) {
  const value = useAside(useQuery(getOptionRevenue, { params: { id } }));
  return (
    <Fact label="Revenue of the structure">{value && showMoney(value.revenue, value.currencyCode)}</Fact>
  );
}

function Detail({ option }: { option: Option }) {
  const format = useFormat();
  const { status, touch, proposal, currencyCode, closeOutCost, conversionId } = option;
  return (
    <DetailLayout
      title={`${option.productName} for ${option.companyName}`}
      referenceNo={option.referenceNo}
      status={<Status status={status} />}
      actions={<OptionActions option={option} />}
      aside={
        <Timeline
          entries={option.timeline}
          labelOf={wordsOf}
          setbacks={['barrierTouched', 'cutMissed', 'voided']}
        />
      }
    >
      {status === 'live' && touch && (
        <Alert severity="warning">{`The mid touched the barrier at ${touch.rate}, on ${format.shortMoment(touch.at)}. Confirm it, or dismiss the tick.`}</Alert>
      )}
      {option.missedCut && !option.fixing && option.needsTreasury && (
        <Alert severity="warning">
          There was no price at the cut, and the mids on either side do not settle it. Two people must enter
          the mid at the cut.
        </Alert>
      )}
      {proposal && (
        <Alert severity="info">{`${proposal.rate ? `Fix at ${proposal.rate}` : wordsOf(proposal.action)}:  ${proposal.by} has asked for this, and a second person must do the same.`}</Alert>
      )}
      <Panel title="This expiry">
        <Facts>
          <StructureFacts of={option} />
          <Fact label="Cut">{`${format.date(option.expiryDate)}, 15:00 in Tokyo`}</Fact>
          <Fact label="Settles">{format.date(option.deliveryDate)}</Fact>
          {(status === 'live' || status === 'knockedIn') && <MarketFacts option={option} />}
          <Fact label="Initial margin held">
            {Number(option.initialMargin) > 0 && showMoney(option.initialMargin, currencyCode)}
          </Fact>
          <Fact label="Close-out cost">{closeOutCost && showMoney(closeOutCost, currencyCode)}</Fact>
          <Revenue key={status} id={option.id} />
          <Fact label="Conversion">
            {conversionId && (
              <ScreenLink to="conversion" id={conversionId}>
                View the conversion
              </ScreenLink>
            )}
          </Fact>
          <Fact label="Quotation">
            <ScreenLink to="optionRequest" id={option.quotationId}>
              View the quote and termsheet
            </ScreenLink>
          </Fact>
        </Facts>
      </Panel>
      <Expiries quotationId={option.quotationId} />
    </DetailLayout>
  );
}

export function OptionDetail() {
  return <LiveRecord feed={optionsFeed}>{(option) => <Detail key={option.id} option={option} />}</LiveRecord>;
}
