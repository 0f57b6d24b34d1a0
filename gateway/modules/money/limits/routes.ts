import { MAX_WINDOW_ROWS } from '#shared/contract/feed';
import * as contract from '#shared/modules/money/limits/contract';
import { ownCompanyId } from '#gateway/platform/actor';
import { findRow, Selection } from '#gateway/platform/feeds/selection';
import { command, commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import { changeCompanyLimits, changeMemberLimits } from './change.js';
import { companyEquivalents, ownEquivalents } from './equivalents.js';
import { companyLimitRows as companies, memberLimitRows as members } from './queries.js';

export const routes = [
  readList(companies, contract.listCompanyLimits),
  readOne(companies, contract.getCompanyLimits),
  readOne(companies, contract.getSelfSettings),
  read(contract.getOwnSelfSettings, (context) => findRow(context, companies, ownCompanyId(context.actor))),
  read(contract.getCompanyEquivalents, (context, { query }) =>
    companyEquivalents(context, query.currencyCode),
  ),
  commandOn(companies, contract.setCompanyLimits, (context, { body }) =>
    changeCompanyLimits(context, body.companyId, 'staff', body),
  ),
  commandOn(companies, contract.setSelfSettings, (context, { body }) =>
    changeCompanyLimits(context, ownCompanyId(context.actor), 'company', body),
  ),
  commandOn(companies, contract.changeSelfSettings, (context, { params, body }) =>
    changeCompanyLimits(context, params.id, 'company', body),
  ),

  readList(members, contract.listMemberLimits),
  read(contract.getMemberLimits, async (context, { params }) => {
    const { companyId } = await findRow(context, companies, params.id);
    const selection = new Selection(members, context.actor, { companyId, limit: MAX_WINDOW_ROWS });
    return (await selection.page(context.tx, selection.limit)).map((row) =>
      members.present(row, context.actor),
    );
  }),
  read(contract.getOwnEquivalents, (context, { query }) => ownEquivalents(context, query.currencyCode)),
  commandOn(members, contract.setMemberLimits, (context, { body }) =>
    changeMemberLimits(context, body.memberId, body),
  ),
  commandOn(members, contract.changeMemberLimits, (context, { params, body }) =>
    changeMemberLimits(context, params.id, body),
  ),
  command(contract.setManyMemberLimits, async (context, { body }) => {
    const rows = [];
    for (const changes of body.limits) {
      await changeMemberLimits(context, changes.memberId, changes);
      rows.push(await findRow(context, members, changes.memberId));
    }
    return rows;
  }),
];
