import { createContext, useContext } from 'react';
import type { Audience } from '#shared/access/permissions';
import type { RowOf } from '#shared/contract/feed';
import type { applicationsFeed } from '#shared/modules/compliance/onboarding/contract';
import type { FormSchema, Words } from '#shared/modules/compliance/onboarding/form';
import { useLanguage } from '#console/platform/text';

export type Application = RowOf<typeof applicationsFeed, Audience>;

/** The application whose form is on screen. `files` includes uploads that its feed has not yet reported. */
export interface Filling {
  readonly id: string;
  readonly form: FormSchema;
  readonly files: Application['files'];
  readonly onUploaded: (files: Application['files']) => void;
}

export const FillingContext = createContext<Filling | null>(null);

export function useFilling(): Filling {
  const filling = useContext(FillingContext);
  if (!filling) throw new Error('There is no application here');
  return filling;
}

export function useWords(): (words: Words | undefined) => string {
  const language = useLanguage();
  return (words) => words?.[language] ?? '';
}
