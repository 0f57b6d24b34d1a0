import { CircularProgress } from '@mui/material';
import { useAside } from '#console/platform/hooks/use-loaded';
import { loadedList, type Loaded } from '#console/platform/loaded';
import { useUiText } from '../messages';

/** What a picker offers: a fixed list, or one that is read. */
export type Choices<Item> = readonly Item[] | Loaded<readonly Item[]>;

/** A picker's list, and what it says instead while there is none. Spread `whileEmpty` into an Autocomplete. */
export function useChoices<Item>(choices: Choices<Item>) {
  const [t, loaded] = [useUiText(), loadedList(choices)];
  const list = useAside(loaded);
  const failure = loaded.state === 'failed' ? t('listFailed') : undefined;
  const isLoading = loaded.state === 'loading';
  const lack = isLoading ? t('loading') : failure;
  const popupIcon = isLoading ? <CircularProgress aria-hidden size={16} sx={{ m: 0.5 }} /> : undefined;
  return {
    list: list ?? [],
    lack,
    failure,
    whileEmpty: { noOptionsText: lack ?? t('noOptions'), popupIcon },
  };
}
