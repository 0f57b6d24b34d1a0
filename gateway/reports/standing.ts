import type { ConversionStatus } from '#shared/modules/dealing/conversions/contract';
import type { CoverStatus } from '#shared/modules/dealing/hedging/contract';
import type { OptionStatus } from '#shared/modules/dealing/options/contract';
import type { OrderStatus } from '#shared/modules/dealing/orders/contract';
import type { LoanStatus } from '#shared/modules/money/credit/contract';
import type { DepositStatus } from '#shared/modules/transfers/deposits/contract';
import type { PaymentStatus } from '#shared/modules/transfers/payments/contract';

/** The statuses that no total counts: the record was replaced or undone, or has not been agreed to. */
export const NOT_STANDING = {
  conversions: [
    'pendingApproval',
    'rejected',
    'cancelled',
    'amended',
    'split',
    'voided',
  ] satisfies ConversionStatus[],
  payments: ['pendingApproval', 'rejected', 'cancelled', 'failed', 'returned'] satisfies PaymentStatus[],
  deposits: ['pendingFund', 'cancelled', 'rejected', 'dishonoured', 'returned'] satisfies DepositStatus[],
  orders: ['pendingApproval', 'rejected', 'cancelled', 'expired'] satisfies OrderStatus[],
  // One that lapsed or was closed out had its premium paid, and nothing replaces it.
  options: ['void'] satisfies OptionStatus[],
  loans: ['cancelled'] satisfies LoanStatus[],
  covers: ['sending', 'unanswered', 'rejected', 'voided'] satisfies CoverStatus[],
} satisfies Record<string, readonly string[]>;
