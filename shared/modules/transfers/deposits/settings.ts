import { z } from 'zod';
import { abaSender } from '../channels/aba.js';
import { optionalText, paragraphs } from '../../../contract/fields.js';
import { rule } from '../../../contract/validation.js';

export const amountOrZero = z
  .string()
  .regex(
    /^\d{1,12}(\.\d{1,2})?$/,
    rule('Enter an amount such as 1250.00, or 0', '请输入有效金额（如 1250.00）或 0'),
  )
  .meta({ example: '100' });

const TERMS_EN = `You authorise us to debit this account, through the Bulk Electronic Clearing System, for the deposits and conversions that you ask us to collect.

You confirm that you may operate the account, that it accepts direct debits, and that it will hold enough money when each debit is due.

If your bank dishonours a debit, we take back what we credited for it, and you owe us any shortfall. After repeated dishonours we may stop this arrangement and ask you to pay in another way.

To change or stop a debit, tell us at least 7 business days before it is due. We give you 14 days' notice of any change to these terms.

If you think that a debit is wrong, tell us or your bank at once. We keep your account details confidential, except where the law or a claim about a debit requires them.`;

const TERMS_ZH = `您授权我们通过批量电子清算系统（BECS），就您要求我们收取的入金和兑换款项从该账户扣款。

您确认有权操作该账户、该账户可接受直接扣款，且每笔扣款到期时账户内有足够资金。

如您的银行拒付某笔扣款，我们将收回已就该笔扣款入账的金额，不足部分由您偿还。多次拒付后，我们可终止本安排，并要求您改用其他方式付款。

如需更改或停止某笔扣款，请至少在到期前 7 个工作日通知我们。本条款如有变更，我们将提前 14 天通知您。

如您认为某笔扣款有误，请立即联系我们或您的银行。除法律要求或处理扣款争议所需外，我们对您的账户信息保密。`;

/** Part of the tenant's settings. Each has a default. */
export const depositSettings = {
  /** Business days after which a client is reminded of a deposit that it announced and we have not received. */
  depositReminderDays: z.int().min(1).max(30).default(1),
  /** Empty for the domain of the tenant's support address. */
  payIdDomain: optionalText(100)
    .toLowerCase()
    .regex(/^([a-z0-9-]+(\.[a-z0-9-]+)+)?$/, 'Enter a domain such as pay.example.com')
    .default(''),
  /** Who sends the debit files. Direct debit is not offered without it. */
  debitSender: abaSender.nullable().default(null),
  debitClearingDays: z.int().min(1).max(10).default(3),
  dishonoursToDisable: z.int().min(1).max(10).default(3),
  /** In AUD, for a new mandate. */
  defaultEarlyRelease: amountOrZero.default('0'),
  debitTermsEn: paragraphs(10_000).default(TERMS_EN),
  debitTermsZh: paragraphs(10_000).default(TERMS_ZH),
};
