import * as contract from '#shared/channels/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { command, commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { changeSettings, tenantOf } from '../tenants/index.js';
import {
  changePaymentTerms,
  createChannel,
  decideRules,
  proposeRules,
  rulesOf,
  updateChannel,
} from './commands.js';
import { bankTypesOf, channelRows, explainRouting, ruleRows, termsRows } from './queries.js';
import { allChannels } from './store.js';

export { createChannel, openChannel } from './commands.js';
export { networkOf } from './queries.js';
export { reachOf, route, sendDateOf, type Consignment, type Network } from './routing.js';
export { allChannels, getChannel, type Channel } from './store.js';

async function save(context: CommandContext, changes: Parameters<typeof changeSettings>[1]): Promise<null> {
  await changeSettings(context, changes);
  return null;
}

const tenantRoutes = [
  readList(channelRows, contract.listChannels),
  commandOn(channelRows, contract.createChannel, (context, { body }) => createChannel(context, body)),
  commandOn(channelRows, contract.updateChannel, (context, { params, body }) =>
    updateChannel(context, params.id, body),
  ),
  read(contract.listRails, async (context) =>
    (await allChannels(context)).filter((each) => each.enabled && each.forEveryone),
  ),
  read(contract.getDefaultChannels, async (context) =>
    (await allChannels(context)).filter((each) => each.forEveryone),
  ),
  read(contract.listBankTypes, bankTypesOf),
  read(contract.explainRouting, explainRouting),
  read(contract.getAuthorisationRules, rulesOf),
  command(contract.proposeAuthorisationRules, (context, { body }) => proposeRules(context, body.rules)),
  command(contract.decideAuthorisationRules, (context, { body }) =>
    decideRules(context, body.proposalId, body.approve),
  ),
  read(contract.getAudPaymentMethod, async (context) => (await tenantOf(context)).settings.audPaymentMethod),
  command(
    contract.setAudPaymentMethod,
    async (context, { body }) => (await save(context, { audPaymentMethod: body })) ?? body,
  ),
  command(contract.setPoboRule, (context, { body }) => save(context, body)),
  command(contract.setDefaultFees, (context, { body }) => save(context, { paymentFees: body.fees })),
];

const companyRoutes = [
  readList(termsRows, contract.listPaymentTerms),
  ...[
    contract.getCompanyChannels,
    contract.getCompanyFees,
    contract.getCapabilities,
    contract.getPoboChannel,
  ].map((each) => readOne(termsRows, each)),
  commandOn(termsRows, contract.setCompanyChannels, (context, { params, body }) =>
    changePaymentTerms(context, params.id, () => ({ ...body, audMethod: body.audMethod ?? null })),
  ),
  commandOn(termsRows, contract.setCompanyChannel, (context, { params, body: { channelId, use } }) =>
    changePaymentTerms(context, params.id, (terms) => {
      const listed = (ids: string[], isIn: boolean) => [
        ...(isIn ? [channelId] : []),
        ...ids.filter((id) => id !== channelId),
      ];
      return {
        channelIds: listed(terms.channelIds, use === 'preferred'),
        blockedChannelIds: listed(terms.blockedChannelIds, use === 'blocked'),
      };
    }),
  ),
  commandOn(termsRows, contract.setCompanyFees, (context, { params, body }) =>
    changePaymentTerms(context, params.id, () => body),
  ),
  commandOn(termsRows, contract.setCapabilities, (context, { params, body }) =>
    changePaymentTerms(context, params.id, () => ({ capabilities: body })),
  ),
  commandOn(termsRows, contract.setPoboChannel, (context, { params, body }) =>
    changePaymentTerms(context, params.id, () => ({ poboChannelId: body.channelId })),
  ),
];

export const channelsModule: Module = {
  feeds: [channelRows, ruleRows, termsRows],
  routes: [...tenantRoutes, ...companyRoutes],
};
