// Positions as the screens show them: at the market, with what each client owes and any default that is proposed.
import { groupBy } from 'es-toolkit/array';
import { decideDeclaration } from '#shared/modules/dealing/margin/defaults';
import { may, ownCompanyId, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { mayApprove } from '#gateway/platform/proposals/proposal';
import { mapInTurns } from '#gateway/platform/turns';
import { arrearsOf } from '../../money/bad-debts/index.js';
import { clientOf, type Client } from './book/clients.js';
import { Marker } from './book/marker.js';
import type { OpenBook } from './book/open-book.js';
import { pendingDeclarations } from './defaults/declare.js';
import { presentSum } from './defaults/set-off.js';

export async function ownStanding(context: ReadContext<User>) {
  const id = ownCompanyId(context.actor);
  const [client, marker] = [await clientOf(context, id), await Marker.of(context)];
  const debts = (await arrearsOf(context, id)).map(presentSum);
  return { ...marker.figuresOf(client), debts, deals: marker.holdingsOf(client) };
}

/** The clients that the desk watches. Valuing them needs no transaction. */
export async function watchedClients(context: ReadContext, book: OpenBook) {
  const arrears = groupBy(await arrearsOf(context), ({ companyId }) => companyId);
  const declarations = await pendingDeclarations(context);
  const clients = await book.clients(context, {
    otherIds: [...Object.keys(arrears), ...declarations.keys()],
  });
  const marker = await Marker.of(context);
  return {
    marker,
    clients: clients.filter(({ account }) => account.archivedAt === null),
    standingOf: (client: Client) => ({
      ...marker.figuresOf(client),
      debts: arrears[client.account.id]?.map(presentSum) ?? [],
    }),
    declarationFor: (viewer: User, id: string) => {
      const waiting = declarations.get(id);
      return (
        waiting && {
          id: waiting.id,
          action: waiting.change.action,
          reason: waiting.change.reason,
          by: waiting.maker,
          mayApprove: mayApprove(waiting, viewer) && may(viewer, decideDeclaration.access),
        }
      );
    },
  };
}

export async function allStandings(context: ReadContext<User>, book: OpenBook) {
  const { clients, marker, standingOf, declarationFor } = await watchedClients(context, book);
  return mapInTurns(clients, (client) => ({
    ...standingOf(client),
    declaration: declarationFor(context.actor, client.account.id),
    deals: marker.holdingsOf(client),
  }));
}
