// A default that two people declare, as on insolvency. It has no grace period, and paying does not lift it.
import { sql } from 'kysely';
import type { BodyOf } from '#shared/contract/endpoint';
import {
  defaultRefusals,
  type askDeclaration as askCall,
  type decideDeclaration as decideCall,
} from '#shared/modules/dealing/margin/defaults';
import { parseMoney } from '#shared/money/money';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { proposalStore } from '#gateway/platform/proposals/store';
import { getCompany } from '../../../parties/clients/index.js';
import { debtsOf } from '../../../money/funding/index.js';
import { alertDesk } from '../../hedging/index.js';
import { clientOf } from '../book/clients.js';
import { Marker } from '../book/marker.js';
import { changeStop, reviewCompany } from '../review.js';

type Request = BodyOf<typeof askCall>;

const declarations = proposalStore<Omit<Request, 'companyId'>>(['default'], {
  refusals: { made: defaultRefusals.ownDeclaration },
});

export async function pendingDeclarations({ tx }: ReadContext) {
  const rows = await declarations.select(tx).where('status', '=', sql.lit('pending')).execute();
  return new Map(rows.map((row) => [row.subjectId, row]));
}

export async function askDeclaration(context: CommandContext, { companyId: id, ...change }: Request) {
  await context.lockCompany(id);
  const [company, client] = [await getCompany(context, id), await clientOf(context, id)];
  const [isDeclared, declares] = [company.stoppedFor === 'declared', change.action === 'declare'];
  if (declares === isDeclared) throw defaultRefusals[declares ? 'alreadyDeclared' : 'notDeclared']();
  if (await declarations.pending(context, id)) throw defaultRefusals.declarationPending();

  const { result, currencyCode } = (await Marker.of(context)).figuresOf(client);
  const summary = `${declares ? 'Declare a default' : 'Lift a declared default'}: ${change.reason}`;
  const figures = {
    'Open deals': client.deals.length + client.options.length,
    "Client's result": result === null ? null : parseMoney(result, currencyCode),
  };
  const proposalId = await declarations.propose(context, {
    subjectId: id,
    companyId: id,
    change,
    summary,
    figures,
  });
  if (declares)
    await alertDesk(context, {
      text: 'A second person must decide whether {{company}} is in default',
      values: { company: company.name },
      link: { kind: 'marginCall', id },
    });
  return { id, proposal: { id: proposalId } };
}

export async function decideDeclaration(
  context: CommandContext,
  id: string,
  { proposalId, approve }: BodyOf<typeof decideCall>,
) {
  await context.lockCompany(id);
  const company = await getCompany(context, id);
  if (approve) {
    const { action } = await declarations.approve(context, id, proposalId);
    const otherwise = (await debtsOf(context, id)).length > 0 ? 'unpaidLoss' : null;
    await changeStop(context, company, action === 'declare' ? 'declared' : otherwise);
    context.changed({
      type: `company.default${action === 'declare' ? 'Declared' : 'Lifted'}`,
      id,
      staffOnly: true,
    });
    await reviewCompany(context, id);
  } else {
    await declarations.reject(context, id, proposalId);
  }
  return { id, proposal: null };
}
