import { Alert } from '@mui/material';
import { useNavigate } from 'react-router-dom';
import { depositsFeed, requestRefund } from '#shared/modules/transfers/deposits/contract';
import { usePathTo } from '#console/platform/app-definition';
import { LiveRecord } from '#console/ui/DetailLayout';
import { Form, Submit } from '#console/ui/form/Form';
import { useEditForm } from '#console/ui/form/use-edit';
import { Page, Panel } from '#console/ui/Page';
import { refundableIn, RefundFields } from './DepositActions';
import type { Deposit } from './DepositFacts';

function RefundForm({ deposit }: { deposit: Deposit }) {
  const [navigate, pathTo] = [useNavigate(), usePathTo()];
  const [form, refund] = useEditForm(requestRefund, deposit, requestRefund.body, {
    amount: refundableIn(deposit),
    reason: '',
  });
  const isRefundable = deposit.allowedActions.includes('refund');
  return (
    <Page back title={`Refund from ${deposit.referenceNo}`}>
      <Panel sx={{ maxWidth: 476 }}>
        <Form
          form={form}
          onSubmit={(body) =>
            refund
              .run({ params: { id: deposit.id }, body }, 'The refund is waiting for a second person')
              .then((asked) => asked && navigate(pathTo('deposit', deposit.id)))
          }
        >
          <RefundFields deposit={deposit} />
          {!isRefundable && (
            <Alert severity="warning">
              Only a completed, cleared deposit with no refund in progress can be refunded.
            </Alert>
          )}
          <Submit command={refund} disabled={!isRefundable}>
            Ask for the refund
          </Submit>
        </Form>
      </Panel>
    </Page>
  );
}

export function RefundDeposit() {
  return <LiveRecord feed={depositsFeed}>{(deposit) => <RefundForm deposit={deposit} />}</LiveRecord>;
}
