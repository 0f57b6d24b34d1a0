import type { Answers } from '#shared/modules/compliance/onboarding/form';
import {
  changeApplicationSettings,
  handleInternally,
  startApplication,
  uploadFiles,
} from '../../modules/compliance/onboarding/index.js';
import type { DemoPart } from '../part.js';
import { specimen } from '../specimen.js';
import type { Stage } from '../stage.js';

const PLACES = {
  AU: {
    address: { street: '27 Wharf Road', city: 'Balmain', state: 'NSW', postcode: '2041' },
    phone: '+61491570006',
    numbers: ['53004085616', '51824753556'],
  },
  NZ: {
    address: { street: '27 Wharf Road', city: 'Devonport', state: 'North Island', postcode: '0624' },
    phone: '+6421123456',
    numbers: ['9429000000017', '9429000000024'],
  },
};

/** Sales prepare one and submit it to compliance. */
async function apply(
  stage: Stage,
  [givenNames, familyName]: readonly [string, string],
  business?: { legalName: string; index: number; industry: string[] },
): Promise<string> {
  const countryCode = stage.tenant.countryCode === 'NZ' ? 'NZ' : 'AU';
  const { address, phone, numbers } = PLACES[countryCode];
  const file = await specimen(business?.legalName ?? `${givenNames} ${familyName}`);
  return stage.as('sales', async (context) => {
    const { id } = await startApplication(context, {
      schemaType: business ? 'enterprise' : 'individual',
      countryCode,
    });
    const upload = async (sectionKey: string, componentKey: string) =>
      (await uploadFiles(context, id, { sectionKey, componentKey }, [file])).map((each) => each.id);
    const person = {
      givenNames,
      familyName,
      dateOfBirth: '1981-04-12',
      phone,
      email: `${familyName.toLowerCase()}@applicant.example`,
    };
    const identity = {
      idType: 'passport',
      idNumber: `PA${4_410_000 + givenNames.length * 1117}`,
      idCountry: countryCode,
    };
    const use = { countries: ['CN', 'US'], paymentCycle: 'monthly' };
    const common = { address: [address], agreements: [{ terms: true, declaration: true }] };
    const contents: Record<string, Answers[]> = business
      ? {
          ...common,
          company: [
            {
              ...business,
              index: undefined,
              businessType: 'Private company',
              businessNumber: numbers[business.index],
              incorporationDate: '2016-08-01',
            },
          ],
          use: [{ ...use, purposes: ['suppliers'], monthlyVolume: '150000', sourceOfFunds: 'revenue' }],
          contact: [{ ...person, jobTitle: 'Director' }],
          owners: [
            {
              ...person,
              ...identity,
              roles: ['director', 'owner'],
              share: '100',
              homeAddress: `4 Hill Street, ${address.city}`,
              residence: countryCode,
              idFiles: await upload('owners', 'idFiles'),
            },
          ],
          documents: [{ registration: await upload('documents', 'registration') }],
        }
      : {
          ...common,
          use: [{ ...use, purposes: ['family'], monthlyVolume: '2000', sourceOfFunds: 'salary' }],
          contact: [{ ...person, nationality: countryCode, occupation: ['employed', 'professional'] }],
          identity: [
            {
              ...identity,
              idFiles: await upload('identity', 'idFiles'),
              addressFiles: await upload('identity', 'addressFiles'),
            },
          ],
        };
    await handleInternally(context, id, {
      action: 'submit',
      contents,
      comment: 'Met in person, and saw the original documents.',
    });
    return id;
  });
}

export const onboardingDemo: DemoPart = {
  async today(stage) {
    await apply(stage, ['Imogen', 'Castellan'], {
      legalName: 'Tidewater Ceramics Limited',
      index: 0,
      industry: ['trade', 'wholesale', 'textiles'],
    });
    await apply(stage, ['Rafael', 'Okonkwo']);
    const id = await apply(stage, ['Anneke', 'Thorsby'], {
      legalName: 'Quartzline Bullion Limited',
      index: 1,
      industry: ['trade', 'wholesale', 'metals'],
    });
    await stage.as('compliance', async (context) => {
      await changeApplicationSettings(context, id, {
        compliance: { riskRating: 'high', industry: 'Wholesale: Precious metals and stones' },
      });
      await handleInternally(context, id, {
        action: 'extraApproval',
        comment: 'Bullion is a high-risk industry.',
      });
    });
  },
};
