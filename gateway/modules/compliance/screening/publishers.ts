// Where each list is published, and which lists the law of a tenant's country applies.
import type { ListSource } from '#shared/modules/compliance/screening/match';
import type { ReadContext } from '#gateway/platform/commands/context';
import { tenantOf } from '../../parties/tenants/index.js';
import { listsInForce } from './store.js';

const OFAC = 'https://sanctionslistservice.ofac.treas.gov/api/PublicationPreview/exports/';

/** OpenSanctions has none, since a business needs a licence for it. */
export const PUBLISHERS_ADDRESSES: Partial<Record<ListSource, string[]>> = {
  ofac: ['SDN.CSV', 'ALT.CSV', 'ADD.CSV', 'SDN_COMMENTS.CSV', 'SDN_ADVANCED.XML'].map((file) => OFAC + file),
  un: ['https://scsanctions.un.org/resources/xml/en/consolidated.xml'],
  dfat: ['https://www.dfat.gov.au/sites/default/files/Australian_Sanctions_Consolidated_List.xlsx'],
  nzRussia: [
    'https://www.mfat.govt.nz/assets/Countries-and-Regions/Europe/Ukraine/Russia-Sanctions-Register.xlsx',
  ],
  nzTerrorists: [
    'https://www.police.govt.nz/advice/personal-community/counterterrorism/designated-entities/lists-associated-with-resolutions-1267-1989-2253-1988',
  ],
};

/** DFAT's list includes the UN's. */
const REQUIRED: Record<string, ListSource[]> = { AU: ['dfat'], NZ: ['un', 'nzRussia', 'nzTerrorists'] };

export const requiredIn = (countryCode: string): ListSource[] => REQUIRED[countryCode] ?? ['un'];

/** OFAC's list binds the banks through which US dollars pass, wherever the tenant is. */
export const keptCurrentIn = (countryCode: string): ListSource[] => [
  ...requiredIn(countryCode),
  'un',
  'ofac',
];

export async function missingLists(context: ReadContext): Promise<ListSource[]> {
  const loaded = (await listsInForce(context)).map(({ source }) => source);
  return requiredIn((await tenantOf(context)).countryCode).filter((source) => !loaded.includes(source));
}

export const addressesOf = (list: {
  source: ListSource;
  urls: string[] | null;
  isFromPublisher: boolean | null;
}) => (list.isFromPublisher ? PUBLISHERS_ADDRESSES[list.source] : list.urls) ?? [];

const POLICE_WORKBOOK = /href="((?:https?:\/\/[\w.:-]+)?\/[\w/%.-]*designated-entities[\w%.-]*\.xlsx)"/i;

/** New Zealand Police name their workbook by its date, so its address is read from their page. */
export function linkedFileOf(source: ListSource, url: string, page: Buffer): string | undefined {
  const link = source === 'nzTerrorists' ? POLICE_WORKBOOK.exec(page.toString('latin1'))?.[1] : undefined;
  if (!link || !URL.canParse(link, url)) return undefined;
  const { href, origin } = new URL(link, url);
  return origin === new URL(url).origin ? href : undefined;
}
