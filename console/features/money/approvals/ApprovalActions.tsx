import type { ReactNode } from 'react';
import type { z } from 'zod';
import type { Endpoint } from '#shared/contract/endpoint';
import type { byId, expectedVersion, text } from '#shared/contract/fields';
import { ConfirmAction, targetOf, type Target } from '#console/ui/ConfirmAction';
import { useApprovalText } from './messages';

/** Any module's call that decides on one of its records, with these fields besides the version. */
type Decision<Fields extends z.ZodRawShape> = Endpoint & {
  readonly params: typeof byId;
  readonly body: z.ZodObject<Fields & { expectedVersion: typeof expectedVersion }>;
};

interface DecisionProps<E> {
  readonly record: Target & { readonly referenceNo: string };
  readonly endpoint: E;
  readonly children: ReactNode;
}

export function ApproveRequest({
  record,
  endpoint,
  children,
}: DecisionProps<Decision<Record<never, never>>>) {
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
}: DecisionProps<Decision<{ reason: ReturnType<typeof text> }>>) {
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
