import Close from '@mui/icons-material/Close';
import { FormControl, FormHelperText, FormLabel, IconButton, Stack } from '@mui/material';
import { useState } from 'react';
import { useController } from 'react-hook-form';
import {
  getApplicationFile,
  removeApplicationFiles,
  uploadApplicationFiles,
} from '#shared/modules/compliance/onboarding/contract';
import { bytesAllowed, DEFAULT_FILE_LIMIT, type Component } from '#shared/modules/compliance/onboarding/form';
import { useCommand } from '#console/platform/hooks/use-command';
import { DownloadButton } from '#console/ui/DownloadButton';
import { UploadButton } from '#console/ui/UploadButton';
import { useOnboardingText } from '../messages';
import { useFilling, useWords } from './context';
import { whileUploading } from './uploads';

export function ApplicationFile({ id, file }: { id: string; file: { id: string; name: string } }) {
  return (
    <DownloadButton
      endpoint={getApplicationFile}
      input={{ params: { id, fileId: file.id } }}
      fileName={file.name}
    >
      {file.name}
    </DownloadButton>
  );
}

export function UploadInput({
  name,
  label,
  component,
}: {
  name: string;
  label: string;
  component: Component;
}) {
  const [t, words, { id, files, onUploaded }] = [useOnboardingText(), useWords(), useFilling()];
  const { key: componentKey, accept = [], fileLimit = DEFAULT_FILE_LIMIT, fileSize, sizeUnit } = component;
  const { field, fieldState } = useController<Record<string, string[] | undefined>>({ name });
  const [upload, remove] = [useCommand(uploadApplicationFiles), useCommand(removeApplicationFiles)];
  const [refused, setRefused] = useState<File[]>();
  const attached = files.filter((file) => field.value?.includes(file.id));
  const ids = attached.map((file) => file.id);
  const extensions = accept.includes('jpg') ? [...accept, 'jpeg'] : accept;

  function objectionTo(chosen: File[]): string | undefined {
    const wrongType = chosen.find(
      (file) => !extensions.some((extension) => file.name.toLowerCase().endsWith(`.${extension}`)),
    );
    const tooLarge = chosen.find((file) => file.size > bytesAllowed(component));
    if (ids.length + chosen.length > fileLimit) return t('fileLimit', { limit: fileLimit });
    if (wrongType) return t('fileType', { name: wrongType.name, types: accept.join(', ').toUpperCase() });
    return tooLarge && t('fileSize', { name: tooLarge.name, limit: `${fileSize} ${sizeUnit}` });
  }

  async function add(chosen: File[]) {
    const objection = objectionTo(chosen);
    setRefused(objection ? chosen : undefined);
    const added = objection
      ? undefined
      : await upload.run({
          params: { id },
          query: { sectionKey: name.split('.')[0] ?? '', componentKey },
          files: chosen,
        });
    if (!added) return;
    onUploaded(added);
    field.onChange([...ids, ...added.map((file) => file.id)]);
  }

  async function drop(fileId: string) {
    if (await remove.run({ params: { id }, body: { fileNames: [fileId] } }))
      field.onChange(ids.filter((each) => each !== fileId));
  }

  const problem =
    (refused && objectionTo(refused)) ??
    upload.problem?.detail ??
    remove.problem?.detail ??
    fieldState.error?.message;
  return (
    <FormControl component="fieldset" error={problem !== undefined} sx={{ alignItems: 'flex-start', gap: 1 }}>
      <FormLabel component="legend" sx={{ mb: 1 }}>
        {label}
      </FormLabel>
      {attached.map((file) => (
        <Stack key={file.id} direction="row" sx={{ maxWidth: '100%', alignItems: 'center' }}>
          <ApplicationFile id={id} file={file} />
          <IconButton aria-label={t('remove', { name: file.name })} onClick={() => drop(file.id)}>
            <Close />
          </IconButton>
        </Stack>
      ))}
      <UploadButton
        accept={extensions.map((extension) => `.${extension}`).join()}
        inputLabel={label}
        pending={upload.pending}
        onFiles={(chosen) => whileUploading(() => add(chosen))}
      >
        {upload.pending ? t('uploading') : words(component.buttonText)}
      </UploadButton>
      <FormHelperText sx={{ m: 0 }}>{problem ?? words(component.tips)}</FormHelperText>
    </FormControl>
  );
}
