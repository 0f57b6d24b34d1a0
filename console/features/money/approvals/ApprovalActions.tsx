import type { ReactNode } from 'react';
import type {
  approveBeneficiaryChange,
  rejectBeneficiaryChange,
} from '#shared/modules/transfers/beneficiaries/changes';
import type { rejectConversion } from '#shared/modules/dealing/conversions/contract';
import type { approveOrder, rejectOrder } from '#shared/modules/dealing/orders/contract';
import type { approvePayment, rejectPayment } from '#shared/modules/transfers/payments/contract';
import { ConfirmAction, targetOf, type Target } from '#console/ui/ConfirmAction';
import { useApprovalText } from './messages';

interface DecisionProps<E> {
  readonly record: Target & { readonly referenceNo: string };
  readonly endpoint: E;
  readonly children: ReactNode;
}

export function ApproveRequest({
  record,
  endpoint,
  children,
}: DecisionProps<typeof approvePayment | typeof approveOrder | typeof approveBeneficiaryChange>) {
  const t = useApprovalText();
  const values = { reference: record.referenceNo };
  return (
    <ConfirmAction
      tone="main"
      label={t('approve')}
      title={t('approveTitle', values)}
      done={t('approveDone', values)}
      endpoint={endpoint}
      input={() => targetOf(record, {})}
    >
      {children}
    </ConfirmAction>
  );
}

export function RejectRequest({
  record,
  endpoint,
  children,
}: DecisionProps<
  typeof rejectPayment | typeof rejectOrder | typeof rejectConversion | typeof rejectBeneficiaryChange
>) {
  const t = useApprovalText();
  const values = { reference: record.referenceNo };
  return (
    <ConfirmAction
      tone="danger"
      reason="required"
      label={t('reject')}
      title={t('rejectTitle', values)}
      done={t('rejectDone', values)}
      endpoint={endpoint}
      input={(reason) => targetOf(record, { reason })}
    >
      {children}
    </ConfirmAction>
  );
}
