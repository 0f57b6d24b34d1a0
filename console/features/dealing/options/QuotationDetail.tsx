import { Alert, Stack } from '@mui/material';
import * as contract from '#shared/modules/dealing/options/contract';
import { wordsOf } from '#shared/text/words';
import { useCommand } from '#console/platform/hooks/use-command';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { describeSpan, useNow } from '#console/platform/hooks/use-now';
import { useQuery } from '#console/platform/hooks/use-query';
import { Attachments } from '#console/ui/Attachments';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { Panel } from '#console/ui/Page';
import { PlainTable } from '#console/ui/PlainTable';
import { ScreenButton } from '#console/ui/ScreenLink';
import { Timeline } from '#console/ui/Timeline';
import { useAside } from '#console/platform/hooks/use-loaded';
import { Expiries } from './OptionDetail';
import { PayoffChart } from './PayoffChart';
import { Status, StructureFacts, type Quotation } from './StructureFacts';

interface Props {
  readonly quotation: Quotation;
}

const STEPS = [
  {
    action: 'cancel',
    label: 'Cancel request',
    done: 'Cancelled',
    endpoint: contract.cancelQuotation,
    reason: 'optional',
  },
  {
    action: 'reject',
    label: 'Reject',
    done: 'Rejected',
    endpoint: contract.rejectQuotation,
    reason: 'required',
    tone: 'danger',
  },
  {
    action: 'reprice',
    label: 'Ask for a new price',
    done: 'Sent to treasury',
    endpoint: contract.repriceQuotation,
    reason: 'optional',
  },
  { action: 'take', label: 'Take', done: 'Taken', endpoint: contract.takeQuotation, tone: 'main' },
  {
    action: 'execute',
    label: 'Execute',
    done: 'Executed',
    endpoint: contract.executeQuotation,
    tone: 'main',
  },
] as const;

function Availability({ id }: { id: string }) {
  const detail = useAside(useQuery(contract.checkQuotation, { params: { id } }))?.detail;
  return detail && <Alert severity="warning">{detail}</Alert>;
}

function Actions({ quotation }: Props) {
  const { id, referenceNo, clientName, allowedActions, quote } = quotation;
  return (
    <>
      <ScreenButton to="replicateOption" id={id}>
        Replicate
      </ScreenButton>
      {STEPS.filter(({ action }) => allowedActions.includes(action)).map(({ action, ...step }) => (
        <ConfirmAction<(typeof STEPS)[number]['endpoint']>
          key={action}
          {...step}
          title={`${referenceNo} for ${clientName}`}
          input={(reason) => targetOf(quotation, { reason })}
        >
          <Facts>
            <StructureFacts of={quotation} />
            <Fact label="Expiries">{quotation.expiries.length}</Fact>
            <Fact label="Premium" strong>
              {quote && showMoney(quote.premium, quote.currencyCode)}
            </Fact>
          </Facts>
          {action === 'execute' && <Availability id={id} />}
        </ConfirmAction>
      ))}
      {allowedActions.includes('quote') && (
        <ScreenButton to="quoteOption" id={id} variant="contained">
          Price it
        </ScreenButton>
      )}
    </>
  );
}

function Countdown({ until }: { until: string }) {
  return describeSpan(Math.max(0, Date.parse(until) - useNow()));
}

function Quote({ quotation: { id, referenceNo, quote, terms, status, allowedActions } }: Props) {
  if (!quote || !terms.strike) return null;
  return (
    <Panel title="Quote">
      <Facts>
        <Fact label="Premium" strong>
          {showMoney(quote.premium, quote.currencyCode)}
        </Fact>
        <Fact label="Our margin">{showMoney(quote.margin, quote.currencyCode)}</Fact>
        <Fact label="Spot, and average forward">{`${quote.spot} · ${quote.forward}`}</Fact>
        <Fact label="Firm for">{status === 'quoted' && <Countdown until={quote.expiresAt} />}</Fact>
      </Facts>
      <PayoffChart
        terms={{ ...terms, strike: terms.strike }}
        spot={Number(quote.spot)}
        forward={Number(quote.forward)}
      />
      {allowedActions.includes('termsheet') && (
        <Stack direction="row" sx={{ gap: 1, mt: 1 }}>
          {(['en-AU', 'zh-CN'] as const).map((language) => (
            <DownloadButton
              key={language}
              endpoint={contract.getTermsheet}
              input={{ params: { id }, query: { language } }}
              fileName={`${referenceNo}.pdf`}
            >
              {language === 'zh-CN'
                ? 'In Chinese'
                : `${status === 'executed' ? 'Final' : 'Indicative'} termsheet`}
            </DownloadButton>
          ))}
        </Stack>
      )}
    </Panel>
  );
}

function Confirmation({ quotation: { id, attachments, allowedActions } }: Props) {
  const [attach, mayAttach, params] = [
    useCommand(contract.attachConfirmation),
    allowedActions.includes('attach'),
    { id },
  ];
  if (!mayAttach && attachments.length === 0) return null;
  const remove = mayAttach && attachments.length > 0 && (
    <ConfirmAction
      label="Remove"
      title="Remove the attachments?"
      done="Removed"
      endpoint={contract.detachConfirmation}
      input={() => ({ params })}
    >
      {attachments.map(({ name }) => name).join(', ')}
    </ConfirmAction>
  );
  return (
    <Panel title="Client's confirmation" action={remove}>
      <Attachments
        files={attachments}
        command={attach}
        hint="It is needed to execute. A new quote needs a new one."
        onAttach={mayAttach ? (files) => attach.run({ params, files }, 'Attached') : undefined}
      >
        {(file) => (
          <DownloadButton
            endpoint={contract.getConfirmationFile}
            input={{ params, query: { fileId: file.id } }}
            fileName={file.name}
          >
            {file.name}
          </DownloadButton>
        )}
      </Attachments>
    </Panel>
  );
}

function Detail({ quotation }: Props) {
  const format = useFormat();
  const { clientName, companyId, productName, status, expiries } = quotation;
  return (
    <DetailLayout
      title={`${productName} for ${clientName}${companyId ? '' : ' (a prospect)'}`}
      referenceNo={quotation.referenceNo}
      status={<Status status={status} />}
      actions={<Actions quotation={quotation} />}
      aside={
        <Timeline
          entries={quotation.timeline}
          labelOf={wordsOf}
          setbacks={['expired', 'cancelled', 'rejected']}
        />
      }
    >
      <Confirmation quotation={quotation} />
      <Panel title="Terms">
        <Facts>
          <StructureFacts of={quotation} />
          <Fact label="Note">{quotation.comment}</Fact>
        </Facts>
      </Panel>
      <Quote quotation={quotation} />
      {status === 'executed' ? (
        <Expiries quotationId={quotation.id} />
      ) : (
        <Panel title="Expiries">
          <PlainTable
            name="Expiry dates"
            headers={['Expires at 15:00 in Tokyo', 'Settles']}
            rows={expiries.map((each) => [format.date(each.expiryDate), format.date(each.deliveryDate)])}
          />
        </Panel>
      )}
    </DetailLayout>
  );
}

export function QuotationDetail() {
  return (
    <LiveRecord feed={contract.quotationsFeed}>{(quotation) => <Detail quotation={quotation} />}</LiveRecord>
  );
}
