export const PDF = '%PDF-1.4\n%%EOF\n';

/** A form of these files, given as `{ name: content }`. */
export function filesOf(contents, fields = {}) {
  const form = new FormData();
  for (const [field, value] of Object.entries(fields)) form.append(field, value);
  for (const [name, content] of Object.entries(contents)) form.append('files', new Blob([content]), name);
  return form;
}

export const upload = (caller, path, content, name = 'payments.csv', fields = {}) =>
  caller.send('POST', path, filesOf({ [name]: content }, fields));
