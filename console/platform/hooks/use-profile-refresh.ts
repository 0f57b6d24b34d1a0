import { useDispatch } from 'react-redux';
import { getProfile } from '#shared/modules/parties/identity/contract';
import { profileChanged } from '../state/session';
import { useServices } from './context';

/** Returns a function that reads the profile again, after a command that changed it. */
export function useProfileRefresh(): () => Promise<void> {
  const dispatch = useDispatch();
  const { api, page } = useServices();
  return () =>
    api.call(getProfile, {}).then(
      (profile) => void dispatch(profileChanged(profile)),
      () => page.reload(),
    );
}
