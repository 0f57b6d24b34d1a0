import * as contract from '#shared/modules/parties/members/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { findRow } from '#gateway/platform/feeds/selection';
import { command, commandOn, confidential, readList, unauthenticated } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { afterCommit, spendAllowance } from '../sign-in/index.js';
import { lockClient, recordOpener } from '../clients/index.js';
import type { Membership } from '../identity/index.js';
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
export { activateMember, changeMember, enrolMember, requireRoomIn } from './members.js';

export interface MemberChange {
  readonly memberId: string;
  readonly activates: boolean;
  readonly roleId?: string;
  readonly jobTitle?: Membership['jobTitle'];
  readonly expectedVersion?: number;
}

/** What holds an employee who gives someone access to a client. Its own Admins need nobody. */
export interface SecondPerson {
  isGuarded(context: ReadContext, companyId: string): Promise<boolean>;
  request(context: CommandContext<User>, change: MemberChange): Promise<{ pendingChangeId: string | null }>;
}

export function membersModule({ database, clock }: Platform, secondPerson: SecondPerson): Module {
  async function change(
    context: CommandContext<User>,
    wanted: MemberChange,
    asClient: () => Promise<unknown>,
  ) {
    const { pendingChangeId } =
      context.actor.kind === 'staff'
        ? await secondPerson.request(context, wanted)
        : await asClient().then(() => ({ pendingChangeId: null }));
    return { ...(await findRow(context, memberRows, wanted.memberId)), pendingChangeId };
  }

  return {
    feeds: [memberRows, invitationRows],
    routes: [
      readList(memberRows, contract.listMembers),
      command(contract.changeMember, (context, { params: { id }, body }) =>
        change(context, { ...body, memberId: id, activates: false }, () => changeMember(context, id, body)),
      ),
      command(contract.activateMember, (context, { params: { id }, body }) =>
        change(context, { ...body, memberId: id, activates: true }, () =>
          activateMember(context, id, body.roleId),
        ),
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
      commandOn(invitationRows, contract.invite, async (context, { body }) => {
        const { id } = await lockClient(context, body.companyId);
        if (!(await secondPerson.isGuarded(context, id))) await recordOpener(context, id);
        return invite(context, { ...body, unwitnessed: context.actor.kind === 'staff' });
      }),
      commandOn(invitationRows, contract.reinvite, (context, { params }) => reinvite(context, params.id)),
      commandOn(invitationRows, contract.withdrawInvitation, (context, { params }) =>
        withdrawInvitation(context, params.id),
      ),
      unauthenticated(contract.readInvitation, (_, { body }) =>
        openInvitation(database.owner, body.token, clock.now()),
      ),
      confidential(contract.acceptInvitation, (call, { body }) =>
        call.run((context) =>
          acceptInvitation(context, body.token, (id) => secondPerson.isGuarded(context, id)),
        ),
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
