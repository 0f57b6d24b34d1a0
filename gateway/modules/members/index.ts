import * as contract from '#shared/members/contract';
import { command, commandOn, confidential, readList, unauthenticated } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { afterCommit, spendAllowance } from '../accounts/index.js';
import { lockClient } from '../clients/index.js';
import { createActivationCode, joinWithCode } from './activation-codes.js';
import {
  acceptInvitation,
  invite,
  openInvitation,
  reinvite,
  standingOf,
  withdrawInvitation,
  withdrawInvitationsTo,
} from './invitations.js';
import { activateMember, changeMember, endMembership } from './members.js';
import { invitationRows, memberRows } from './queries.js';

export { invite, inviteAdmin, needsInviting } from './invitations.js';
export { enrolMember } from './members.js';

export function membersModule({ database, clock }: Platform): Module {
  return {
    feeds: [memberRows, invitationRows],
    routes: [
      readList(memberRows, contract.listMembers),
      commandOn(memberRows, contract.changeMember, (context, { params, body }) =>
        changeMember(context, params.id, body),
      ),
      commandOn(memberRows, contract.activateMember, (context, { params, body }) =>
        activateMember(context, params.id, body.roleId),
      ),
      commandOn(memberRows, contract.inactivateMember, (context, { params }) =>
        endMembership(context, params.id, 'inactive'),
      ),
      commandOn(memberRows, contract.removeMember, async (context, { params }) => {
        const member = await endMembership(context, params.id, 'removed');
        await withdrawInvitationsTo(context, member);
        return member;
      }),

      readList(invitationRows, contract.listInvitations),
      command(contract.checkInvitee, async (context, { body }) => {
        const { id } = await lockClient(context, body.companyId);
        await spendAllowance(context, 'inviteeChecked', id);
        return { standing: await standingOf(context, id, body.email) };
      }),
      commandOn(invitationRows, contract.invite, (context, { body }) => invite(context, body)),
      commandOn(invitationRows, contract.reinvite, (context, { params }) => reinvite(context, params.id)),
      commandOn(invitationRows, contract.withdrawInvitation, (context, { params }) =>
        withdrawInvitation(context, params.id),
      ),
      unauthenticated(contract.readInvitation, (_, { body }) =>
        openInvitation(database.owner, body.token, clock.now()),
      ),
      confidential(contract.acceptInvitation, (call, { body }) =>
        call.run((context) => acceptInvitation(context, body.token)),
      ),

      confidential(contract.createActivationCode, (call, { body }) =>
        call.run((context) => createActivationCode(context, body.companyId)),
      ),
      confidential(contract.joinWithCode, (call, { body }) =>
        afterCommit(call.run((context) => joinWithCode(context, body.code))),
      ),
    ],
  };
}
