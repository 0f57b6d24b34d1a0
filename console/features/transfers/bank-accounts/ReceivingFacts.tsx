import type { ReceivingDetails } from '#shared/modules/transfers/bank-accounts/fields';
import { Fact } from '#console/ui/Facts';
import { useAccountText } from './messages';

const FIELDS = ['bankName', 'accountName', 'routingNumber', 'accountNumber', 'swiftCode', 'payId'] as const;

/** Rows for a `Facts` list, each with a button that copies it. */
export function ReceivingFacts({ details }: { details: Partial<ReceivingDetails> }) {
  const t = useAccountText();
  return FIELDS.map((field) => (
    <Fact key={field} label={t(field)} copyable>
      {details[field]}
    </Fact>
  ));
}
