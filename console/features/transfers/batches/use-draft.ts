import { useEffect, useEffectEvent, useState } from 'react';
import { previewBatch, type BatchEdit, type BatchReading } from '#shared/modules/transfers/batches/contract';
import type { ReplyOf } from '#shared/contract/endpoint';
import { useProfile } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useAskBeforeUnload, useKept } from '#console/platform/hooks/use-kept';

/** The file as it was chosen, and all that the user has said about it. Only the server reads it. */
export interface Draft {
  readonly file: File;
  readonly reading: BatchReading;
  readonly edits: Readonly<Record<number, BatchEdit>>;
  readonly leaveOut: readonly number[];
  readonly confirmRepeats: readonly number[];
  readonly confirmPayees: readonly number[];
  readonly confirmHidden: readonly number[];
}

export type Preview = ReplyOf<typeof previewBatch>;

const NO_LINES = { leaveOut: [], confirmRepeats: [], confirmPayees: [], confirmHidden: [] };

export const inputOf = ({ file, reading, edits, ...lines }: Draft) => ({
  files: [file],
  query: reading,
  body: {
    edits: JSON.stringify(edits),
    leaveOut: lines.leaveOut.join(),
    confirmRepeats: lines.confirmRepeats.join(),
    confirmPayees: lines.confirmPayees.join(),
    confirmHidden: lines.confirmHidden.join(),
  },
});

export function useDraft() {
  const [command, kept] = [useCommand(previewBatch), useKept<Draft>('batch')];
  const [draft, setDraft] = useState(kept.found);
  const [shown, setShown] = useState<{ of: Draft; preview: Preview }>();
  const {
    edits = {},
    leaveOut = [],
    confirmRepeats = [],
    confirmPayees = [],
    confirmHidden = [],
  } = draft ?? {};
  useAskBeforeUnload(
    [Object.keys(edits), leaveOut, confirmRepeats, confirmPayees, confirmHidden].some(
      (lines) => lines.length > 0,
    ),
  );

  // The rows' errors come in the language that the server has for the reader.
  const { language } = useProfile();
  const read = useEffectEvent((wanted: Draft) => command.run(inputOf(wanted)));
  useEffect(() => {
    let isWanted = true;
    async function readUntilChecked(of: Draft) {
      const preview = await read(of);
      if (!preview || !isWanted) return;
      setShown({ of, preview });
      if (preview.beingChecked > 0) await readUntilChecked(of);
    }
    if (draft) void readUntilChecked(draft);
    return () => void (isWanted = false);
  }, [draft, language]);

  function replace(next: Draft | undefined) {
    if (next) kept.keep(next);
    else kept.forget();
    setDraft(next);
  }

  const preview = shown?.of.file === draft?.file ? shown?.preview : undefined;
  return {
    command,
    draft,
    preview,
    /** The preview is of the draft as it now stands. */
    isCurrent: shown?.of === draft,
    start: (file: File) => replace({ file, reading: {}, edits: {}, ...NO_LINES }),
    /** With no changes, it is previewed again. */
    change: (changes: Partial<Draft>) => replace(draft && { ...draft, ...changes }),
    discard: () => replace(undefined),
    forget: kept.forget,
  };
}
