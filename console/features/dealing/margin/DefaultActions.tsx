import { Typography } from '@mui/material';
import type { ClientMargin } from '#shared/modules/dealing/margin/contract';
import {
  askDeclaration,
  closeOutClient,
  decideDeclaration,
  previewClientCloseOut,
} from '#shared/modules/dealing/margin/defaults';
import { useMay } from '#console/platform/hooks/context';
import { showMoney } from '#console/platform/hooks/use-format';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { boundsOf, Priced, usePreview } from '#console/ui/Priced';
import { CompanyInput } from '../../parties/clients/CompanyInput';

const EFFECTS = {
  declare:
    'Its deals and payments stop at once, and it is told. It can then be closed out, which makes its drawdowns due. Paying does not lift the stop.',
  lift: 'Payments that were kept back go to the bank. It can deal and pay again once nothing is overdue.',
};

const Hint = ({ children }: { children: string }) => (
  <Typography variant="body2" color="textSecondary">
    {children}
  </Typography>
);

const show = ({ amount, currencyCode }: { amount: string; currencyCode: string }) =>
  showMoney(amount, currencyCode);

export function DeclareDefault() {
  if (!useMay()(askDeclaration.access)) return null;
  return (
    <FormAction
      label="Declare a default"
      title="Declare a client in default"
      submitLabel="Ask for approval"
      done="It waits for a second person"
      schema={askDeclaration.body}
      defaults={{ companyId: '', reason: '' }}
      endpoint={askDeclaration}
      input={(body) => ({ body })}
    >
      <CompanyInput />
      <TextInput name="reason" label="Reason" />
      <Hint>{`A second person must agree. ${EFFECTS.declare}`}</Hint>
    </FormAction>
  );
}

function CloseOut({
  client: { id, companyName, currencyCode, collateral, stoppedFor },
}: {
  client: ClientMargin;
}) {
  const preview = usePreview(previewClientCloseOut, { params: { id } });
  const maxCost = preview.value && boundsOf(preview.value).maxCost;
  const closes = stoppedFor !== 'unpaidLoss';
  const label = closes ? 'Close out' : 'Set off';
  return (
    <ConfirmAction
      label={label}
      tone="danger"
      title={`${label} ${companyName}?`}
      done={`${companyName} is closed out`}
      reason="required"
      ready={maxCost !== undefined && (closes || preview.value?.setOffs.length !== 0)}
      endpoint={closeOutClient}
      input={(reason) => ({ params: { id }, body: { reason, maxCost } })}
    >
      <Priced preview={preview}>
        {({ deals, cost, setOffs, stillOwed }) => (
          <Facts>
            {deals.map((deal) => (
              <Fact key={deal.referenceNo} label={deal.referenceNo}>
                {showMoney(deal.cost, deal.currencyCode)}
              </Fact>
            ))}
            <Fact strong label="Cost to the client">
              {closes && showMoney(cost, currencyCode)}
            </Fact>
            <Fact label="Refused above">{closes && maxCost && showMoney(maxCost, currencyCode)}</Fact>
            <Fact label="Collateral held">{closes && showMoney(collateral, currencyCode)}</Fact>
            {setOffs.map(({ sold, bought, exchangeRate }) => (
              <Fact key={sold.currencyCode + bought.currencyCode} label={`Set off at ${exchangeRate}`}>
                {`${show(sold)} for ${show(bought)}`}
              </Fact>
            ))}
            <Fact strong label="Left owing">
              {stillOwed.map(show).join(' + ') || 'Nothing'}
            </Fact>
          </Facts>
        )}
      </Priced>
      <Hint>
        {closes
          ? 'Each deal is cancelled at the market. Losses come from initial margin, collateral and the wallet, whose other currencies are sold as far as is needed. The client gets a statement. This cannot be undone.'
          : "The wallet's other currencies are sold at the market, as far as is needed. The client gets a statement."}
      </Hint>
    </ConfirmAction>
  );
}

export function DefaultActions({ client }: { client: ClientMargin }) {
  const { id, companyName, stoppedFor, declaration } = client;
  const may = useMay();
  if (declaration) {
    const { id: proposalId, action, reason, by, mayApprove } = declaration;
    const decision = (label: string, approve: boolean) => (
      <ConfirmAction
        label={label}
        tone={approve ? 'main' : undefined}
        title={
          action === 'declare' ? `Declare ${companyName} in default?` : `Lift the default of ${companyName}?`
        }
        done={approve ? 'Approved' : 'It no longer waits'}
        endpoint={decideDeclaration}
        input={() => ({ params: { id }, body: { proposalId, approve } })}
      >
        <Facts>
          <Fact label="Asked by">{by}</Fact>
          <Fact label="Reason">{reason}</Fact>
          <Fact label="Open deals">{client.openDeals}</Fact>
          <Fact label="Owes">{client.debts?.map(show).join(' + ')}</Fact>
        </Facts>
        <Hint>{approve ? EFFECTS[action] : 'Nothing changes for the client.'}</Hint>
      </ConfirmAction>
    );
    return (
      may(decideDeclaration.access) && (
        <>
          {mayApprove && decision('Approve', true)}
          {decision(mayApprove ? 'Reject' : 'Withdraw', false)}
        </>
      )
    );
  }
  return (
    <>
      {stoppedFor && may(closeOutClient.access) && <CloseOut client={client} />}
      {stoppedFor === 'declared' && may(askDeclaration.access) && (
        <ConfirmAction
          label="Lift"
          title={`Lift the default of ${companyName}?`}
          done="It waits for a second person"
          reason="required"
          endpoint={askDeclaration}
          input={(reason) => ({ body: { companyId: id, action: 'lift' as const, reason } })}
        >
          <Hint>{`A second person must agree. ${EFFECTS.lift}`}</Hint>
        </ConfirmAction>
      )}
    </>
  );
}
