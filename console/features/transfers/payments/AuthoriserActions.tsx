import { Typography } from '@mui/material';
import { z } from 'zod';
import { channelsFeed } from '#shared/modules/transfers/channels/contract';
import { id } from '#shared/contract/fields';
import * as contract from '#shared/modules/transfers/payments/contract';
import { useRows } from '#console/platform/hooks/use-feed';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { Facts } from '#console/ui/Facts';
import { SelectInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { mapLoaded } from '#console/platform/loaded';
import { CancelPayment } from './PaymentActions';
import { AmendmentFacts, PaymentFacts, type StaffPayment } from './PaymentFacts';

function OtherChannels({ except }: { except: string | null }) {
  const channels = useRows(channelsFeed, { sort: 'priority' });
  const options = mapLoaded(channels, (all) =>
    all
      .filter((each) => each.enabled && each.id !== except)
      .map((each) => ({ value: each.id, label: each.name })),
  );
  return (
    <SelectInput
      name="channelId"
      label="Channel"
      options={options}
      helperText="Authorisations given so far will no longer count."
    />
  );
}

/** The decisions before a payment is released. In a grid there is room only for the one that is waiting. */
export function AuthoriserActions({ payment, inGrid }: { payment: StaffPayment; inGrid?: boolean }) {
  const { referenceNo: reference, allowedActions: allowed, cancelRequested, amendment } = payment;
  const facts = (
    <Facts>
      <PaymentFacts payment={payment} />
    </Facts>
  );
  return (
    <>
      {inGrid && cancelRequested && allowed.includes('cancel') && <CancelPayment payment={payment} />}
      {allowed.includes('declineCancel') && (
        <ConfirmAction
          label="Decline"
          title={`Decline the request to cancel ${reference}?`}
          done="Request declined"
          endpoint={contract.declinePaymentCancel}
          input={() => targetOf(payment, {})}
        >
          {facts}
        </ConfirmAction>
      )}
      {([false, true] as const).map(
        (accept) =>
          allowed.includes(accept ? 'acceptAmendment' : 'declineAmendment') && (
            <ConfirmAction
              key={String(accept)}
              label={accept ? 'Accept' : 'Decline'}
              title={`${accept ? 'Accept' : 'Decline'} the request to amend ${reference}?`}
              done={accept ? `${reference} amended` : 'Request declined'}
              endpoint={contract.decideAmendment}
              input={() => targetOf(payment, { accept })}
            >
              <AmendmentFacts payment={payment} />
              {accept && (
                <Typography>It is screened again, and someone other than you must authorise it.</Typography>
              )}
            </ConfirmAction>
          ),
      )}
      {!inGrid && allowed.includes('reroute') && (
        <FormAction
          label="Change channel"
          title={`Send ${reference} another way`}
          done="Channel changed"
          schema={z.object({ channelId: id })}
          defaults={{}}
          endpoint={contract.reroutePayment}
          input={(values) => targetOf(payment, values)}
        >
          <OtherChannels except={payment.channelId} />
        </FormAction>
      )}
      {allowed.includes('stop') && !(inGrid && (cancelRequested || amendment)) && (
        <ConfirmAction
          tone="danger"
          reason="required"
          label="Reject"
          title={`Reject ${reference}?`}
          done={`${reference} rejected`}
          endpoint={contract.stopPayment}
          input={(reason) => targetOf(payment, { reason })}
        >
          {facts}
          <Typography>
            The money goes back to the wallet. The client is told only that the payment could not be
            processed.
          </Typography>
        </ConfirmAction>
      )}
      {allowed.includes('authorise') && (
        <ConfirmAction
          tone="main"
          label="Authorise"
          title={`Authorise ${reference}?`}
          done={`${reference} authorised`}
          endpoint={contract.authorisePayment}
          input={() => targetOf(payment, {})}
        >
          {facts}
        </ConfirmAction>
      )}
    </>
  );
}
