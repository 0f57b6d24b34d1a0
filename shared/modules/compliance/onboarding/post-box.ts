const OFFICE = String.raw`([GL]\s*)?P[\s/,]*[O0]`;
const NUMBER = String.raw`\s*(No|#)?\s*\d`;
const STREET = String.raw`(Road|Rd|Street|St|Lane|Ln|Drive|Dr|Avenue|Ave|Way|Place|Pl|Square|Hill)\b`;

/** Box Hill, Post Office Road and Private Bagot Road are places, so a word ends where it should, and no street follows it. */
const POST_BOX = new RegExp(
  [
    String.raw`\b(${OFFICE}|Post(al|\s*Office)?|Private|Pvt|Locked|Mail)\s*(Mail\s*)?(Box|Bx|Bag|Drawer)(?![a-z]{2}|\s+${STREET})`,
    String.raw`\b(Box|POB|PMB)${NUMBER}`,
    String.raw`(^|,)\s*(${OFFICE}\s*B?|P\s*M\s*B|CMB|DX|Bag)${NUMBER}(?![^,]*\b${STREET})`,
    String.raw`\b(c\s*/\s*o?|care(\s+of)?)\s*(${OFFICE}|Post\s*Office)\b(?!\s+${STREET})`,
    String.raw`\b(Parcel\s+(Locker|Collect)|Reply\s+Paid|Counter\s+Delivery|Poste\s+Restante)`,
    String.raw`\b(Postfach|Postbus|Bo[iî]te\s+postale|Apartado\s+(postal|\d))`,
    '信箱|[邮郵]箱',
  ].join('|'),
  'i',
);

export const isPostBox = (address: string) => POST_BOX.test(address.normalize('NFKC').replace(/[._-]/g, ' '));
