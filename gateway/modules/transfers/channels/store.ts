import { pick } from 'es-toolkit/object';
import {
  channelFields,
  channelRefusals,
  type Capabilities,
  type ChannelDetails,
} from '#shared/modules/transfers/channels/channel';
import { refusals } from '#shared/contract/refusal';
import type { FeeRule } from '#shared/modules/transfers/payments/fees';
import type { AudPaymentMethod, AuthorisationRules } from '#shared/modules/transfers/payments/settings';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { type Json, type Stored, type TableOf } from '#gateway/platform/db/tables';
import { precompiled } from '#gateway/platform/db/precompiled';
import { proposalStore } from '#gateway/platform/proposals/store';
import { versionsOf } from '#gateway/platform/records/versions';
import { settingsGroup } from '../../parties/tenants/index.js';

export type Channel = Required<ChannelDetails> & { readonly id: string };

/** How one company's payments differ from the tenant's defaults. */
export interface PaymentTerms {
  /** Tried first, in this order. */
  readonly channelIds: string[];
  readonly blockedChannelIds: string[];
  readonly poboChannelId: string | null;
  readonly audMethod: AudPaymentMethod['method'] | null;
  readonly capabilities: Capabilities;
  readonly fees: FeeRule[];
}

export const DEFAULT_TERMS: PaymentTerms = {
  channelIds: [],
  blockedChannelIds: [],
  poboChannelId: null,
  audMethod: null,
  capabilities: { domestic: true, international: true, card: true, mobileWallet: true, pobo: true },
  fees: [],
};

declare module '#gateway/platform/db/tables' {
  interface Tables {
    channels: TableOf<Channel>;
    paymentTerms: Stored & { companyId: string; terms: Json<PaymentTerms> };
  }
}

export const channelVersions = versionsOf('channel');

/** All that says which account pays. */
export type Payer = Pick<Channel, 'debtor' | 'aba' | 'accounts'>;

export const proposedPayers = proposalStore<{
  readonly payer: Payer;
  readonly changes: Record<'label' | 'was' | 'now', string>[];
}>(['payingAccount'], { refusals: { made: channelRefusals.secondPersonApprovesAccount } });

/** Each part of a company's terms has its own editors and its own version. */
export const termsVersions = {
  channels: versionsOf('companyChannels'),
  fees: versionsOf('companyFees'),
  capabilities: versionsOf('capabilities'),
  poboChannel: versionsOf('poboChannel'),
};

/** A tenant has one set of rules, which has no id of its own. */
export const RULES_ID = '00000000-0000-0000-0000-000000000000';
export const proposedRules = proposalStore<{ readonly rules: AuthorisationRules }>(['authorisationRules'], {
  refusals: { made: channelRefusals.secondPersonApprovesRules },
});

export const ruleSettings = settingsGroup('authorisationRules', (settings) => ({
  rules: settings.authorisationRules,
}));
export const feeSettings = settingsGroup('paymentFees', ({ paymentFees }) => ({ fees: paymentFees }));
export const audSettings = settingsGroup('audPaymentMethod', ({ audPaymentMethod }) => audPaymentMethod);
export const poboSettings = settingsGroup('poboRule', ({ poboRequiredOf }) => ({ poboRequiredOf }));

const inPriority = precompiled((tx) =>
  tx.selectFrom('channels').selectAll().orderBy('priority').orderBy('seq'),
);

export function allChannels({ tx }: ReadContext): Promise<Channel[]> {
  return inPriority(tx);
}

export async function getChannel({ tx }: ReadContext, id: string): Promise<Channel> {
  const channel = await tx.selectFrom('channels').selectAll().where('id', '=', id).executeTakeFirst();
  if (!channel) throw refusals.notFound();
  return channel;
}

export async function saveChannel(
  context: CommandContext,
  before: Channel,
  after: Channel,
): Promise<Channel> {
  const { id } = before;
  await context.tx
    .updateTable('channels')
    .set(pick(after, channelFields.keyof().options))
    .where('id', '=', id)
    .execute();
  context.changed({ type: 'channel.changed', id, before, after });
  return after;
}

const termsOfCompany = precompiled((tx, companyId: string) =>
  tx.selectFrom('paymentTerms').select('terms').where('companyId', '=', companyId),
);

export async function paymentTermsOf({ tx }: ReadContext, companyId: string): Promise<PaymentTerms> {
  const [row] = await termsOfCompany(tx, companyId);
  return row?.terms ?? DEFAULT_TERMS;
}
