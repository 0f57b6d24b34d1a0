import type { Endpoint } from '#shared/contract/endpoint';
import type { CallInput } from '#console/platform/api';
import { useVersionedCommand, type Done } from '#console/platform/hooks/use-command';
import { useSeen } from './form/use-seen';

/** The fields by which a call says what its caller saw, at any depth of its body. */
const OF_WHAT_WAS_SEEN = /"(expectedVersion|proposalId)":/;

/** `now`, with the fields that say what was seen taken from `then`. */
function asSeen<Input extends object>(now: Input, then: () => Input): Input {
  const bodyOf = (input: { body?: object }) => Object.entries<unknown>({ ...input.body });
  const seenIn = (input: Input) =>
    bodyOf(input).filter(([name, value]) => OF_WHAT_WAS_SEEN.test(JSON.stringify({ [name]: value })));
  if (seenIn(now).length === 0) return now;
  return { ...now, body: Object.fromEntries([...bodyOf(now), ...seenIn(then())]) };
}

/**
 * A dialog's command. `input` is made afresh from the live record at each render, so the one that the dialog opened with
 * still knows the version that the user started from. `values` and `refill` are as for `useSeen`.
 */
export function useDialogCommand<E extends Endpoint, Entered>(
  endpoint: E,
  input: (entered: Entered) => CallInput<E>,
  values?: unknown,
  refill?: () => void,
) {
  const command = useVersionedCommand(endpoint);
  const { seen: opened, staleness } = useSeen(command, input, values, refill);
  return {
    ...command,
    run: (entered: Entered, done: Done<E>) =>
      command.run(
        asSeen(input(entered), () => opened(entered)),
        done,
      ),
    stale: staleness(),
  };
}
