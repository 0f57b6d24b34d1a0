import { z } from 'zod';
import { optionalText } from './fields.js';
import { rule } from './validation.js';

const MAX_ADDRESSES = 5;

export function addressesIn(list: string): string[] {
  return [
    ...new Set(
      list
        .split(/[,;，]/)
        .map((each) => each.trim())
        .filter(Boolean),
    ),
  ];
}

/** Addresses separated by commas. It may be empty. */
export const emailList = optionalText(400)
  .refine(
    (list) =>
      addressesIn(list).length <= MAX_ADDRESSES &&
      addressesIn(list).every((each) => z.email().safeParse(each).success),
    rule(
      `Enter up to ${MAX_ADDRESSES} e-mail addresses, separated by commas`,
      `最多填写 ${MAX_ADDRESSES} 个邮箱地址，以逗号分隔`,
    ),
  )
  .meta({ example: 'accounts@example.com' });
