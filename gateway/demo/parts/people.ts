import { randomUUID } from 'node:crypto';
import type { CompanyProfile } from '#shared/modules/parties/clients/contract';
import { createRole, planBinding, requestChange } from '../../modules/parties/administration/index.js';
import {
  addContact,
  addIdentification,
  assignAccountManager,
  changeCompany,
  onboardCompany,
} from '../../modules/parties/clients/index.js';
import {
  addMembership,
  findUser,
  insertAccount,
  standardRole,
} from '../../modules/parties/identity/index.js';
import { invite } from '../../modules/parties/members/index.js';
import type { NewTenant } from '../../modules/parties/tenants/index.js';
import type { CommandContext } from '../../platform/commands/context.js';
import type { DemoPart } from '../part.js';
import { BACKGROUND_CLIENTS, FEATURED_CLIENTS, TENANTS, type DemoClient } from '../cast.js';

const PLACES: Readonly<Record<string, Partial<CompanyProfile>>> = {
  AU: { city: 'Sydney', state: 'New South Wales', postcode: '2000' },
  NZ: { city: 'Auckland', state: 'Auckland', postcode: '1010' },
};

/** People who have registered and gone no further. They have no password, so nobody can sign in as them. */
const PROSPECTS = [
  { username: 'leo.marsh', name: 'Leo Marsh', category: 'company', emailVerified: true },
  { username: 'ivy.chen', name: 'Ivy Chen', category: 'individual', emailVerified: true },
  { username: 'raj.nair', name: 'Raj Nair', category: 'company', emailVerified: false },
] as const;

async function describeClient(
  context: CommandContext,
  tenant: NewTenant,
  { users: [first] }: DemoClient,
  index: number,
): Promise<void> {
  const [user, manager] = [await findUser(context, first.username), await findUser(context, 'sales')];
  if (!user?.companyId) return;
  const { companyId } = user;
  const [isBusiness, isAustralian] = [first.role !== 'Individual', tenant.countryCode === 'AU'];
  const email = `${first.username}@${tenant.id}.example`;
  const registration = {
    businessType: 'Private company',
    incorporationDate: `${2009 + index * 2}-03-17`,
    companyNumber: `${isAustralian ? '00000001' : '000001'}${index}`,
    businessNumber: `${isAustralian ? '0000000001' : '000000000001'}${index}`,
  };
  await changeCompany(context, companyId, {
    ...PLACES[tenant.countryCode],
    ...(isBusiness && registration),
    address: `${12 + index * 9} Example Street`,
    contactEmail: email,
  });
  await assignAccountManager(context, companyId, manager?.id ?? null);

  const office = isBusiness && { jobTitle: 'Managing director', ownershipPercent: '60', isDirector: true };
  const { countryCode } = tenant;
  const { id: contactId } = await addContact(context, {
    companyId,
    name: first.name,
    email,
    dateOfBirth: `${1974 + index * 3}-08-21`,
    countryCode,
    isAuthorised: true,
    ...office,
  });
  await addIdentification(context, {
    contactId,
    type: 'passport',
    number: `XX000041${index}`,
    issueCountryCode: countryCode,
    expiryDate: '2033-05-30',
  });
}

/** So that there is something to switch to: a second company for one client, and a second tenant for one employee. */
async function giveSecondWorkplaces(context: CommandContext, tenant: NewTenant): Promise<void> {
  const [adviser, boatyard] = [await findUser(context, 'other.admin'), await findUser(context, 'owen.pike')];
  const roleId = (await standardRole(context, 'Viewer')).id;
  if (adviser && boatyard?.companyId)
    await addMembership(context, {
      userId: adviser.id,
      companyId: boatyard.companyId,
      roleId,
      status: 'active',
    });

  const tenantId = TENANTS[0]?.id ?? tenant.id;
  if (tenantId === tenant.id) return;
  const director = await standardRole(context, 'Director');
  const binding = await planBinding(context, {
    tenantId,
    username: 'senior',
    email: `senior@${tenantId}.example`,
    roleId: director.id,
  });
  await binding.apply(randomUUID());
}

export const peopleDemo: DemoPart = {
  async today(stage) {
    const { tenant } = stage;
    await stage.asSystem(async (context) => {
      for (const [index, client] of [...FEATURED_CLIENTS, ...BACKGROUND_CLIENTS].entries())
        await describeClient(context, tenant, client, index);
      for (const prospect of PROSPECTS)
        await insertAccount(context, {
          ...prospect,
          email: `${prospect.username}@prospect.example`,
          passwordHash: null,
        });

      await onboardCompany(
        context,
        {
          name: 'Fernbrook Nurseries',
          category: 'enterprise',
          countryCode: tenant.countryCode,
          profile: { ...PLACES[tenant.countryCode], address: '6 Example Road' },
        },
        [
          {
            name: 'Hana Fernbrook',
            email: 'hana@fernbrook.example',
            jobTitle: 'Owner',
            isDirector: true,
            isAuthorised: true,
          },
        ],
      );

      const parentId = (await standardRole(context, 'Sales')).id;
      const permissions = [
        'DASHBOARD:read',
        'CLIENT-MANAGEMENT.COMPANY:read',
        'CLIENT-MANAGEMENT.CUSTOMER-OPPORTUNITY:read',
      ];
      await createRole(context, {
        category: 'internal',
        name: 'Sales trainee',
        description: 'Follows up new registrations',
        parentId,
        permissions,
      });
    });

    await stage.asSystem((context) => giveSecondWorkplaces(context, tenant));
    await stage.as('admin', async (context) =>
      requestChange(context, {
        kind: 'employee',
        name: 'Maya Oduya',
        username: 'maya.oduya',
        email: `maya.oduya@${tenant.id}.example`,
        roleId: (await standardRole(context, 'Settlement')).id,
      }),
    );

    const { companyId } = await stage.user('client.admin');
    if (companyId === null) return;
    await stage.as('client.admin', async (context) => {
      await addContact(context, {
        name: 'Tom Avery',
        jobTitle: 'Accounts payable',
        email: 'tom.avery@client.example',
      });
      await invite(context, {
        email: 'tom.avery@client.example',
        roleId: (await standardRole(context, 'Viewer')).id,
      });
      const asker = { username: 'nina.park', name: 'Nina Park', email: 'nina.park@client.example' };
      const { id: userId } = await insertAccount(context, {
        ...asker,
        category: 'company',
        emailVerified: true,
        passwordHash: null,
      });
      await addMembership(context, { userId, companyId, roleId: null, status: 'pending' });
    });
  },
};
