// What would stop a program that was written against one OpenAPI document from working with another.

const CEILINGS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];
const FLOORS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];

function choicesOf(schema = {}) {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.flatMap((choice) => choicesOf(choice));
  return [schema.type].flat().map((type) => ({ ...schema, type }));
}

/** With the choice that fits best, the faults of each of `sent`, which the other side must be able to read. */
function eachFits(sent, readable, faultsOf) {
  return sent.flatMap((one) => {
    const alike = readable.filter((other) => isReadableAs(one.type, other.type));
    const faults = (alike.length > 0 ? alike : readable).map((other) => faultsOf(one, other));
    return faults.sort((some, others) => some.length - others.length)[0];
  });
}

const valuesOf = (schema) => schema.enum ?? ('const' in schema ? [schema.const] : undefined);
const isReadableAs = (sent, read) => !read || sent === read || (sent === 'integer' && read === 'number');

function inside(was, is, at, compare) {
  return [
    ...Object.entries(was.properties ?? {}).flatMap(([name, schema]) =>
      is.properties?.[name] ? compare(schema, is.properties[name], `${at}.${name}`) : `${at}.${name} is gone`,
    ),
    ...['items', 'additionalProperties'].flatMap((part) =>
      was[part] && is[part] ? compare(was[part], is[part], `${at}[]`) : [],
    ),
  ];
}

const lacking = (wanted = [], present = []) => wanted.filter((each) => !present.includes(each));

/** All that was accepted must still be. */
function inRequest(before, after, at) {
  return eachFits(choicesOf(before), choicesOf(after), (was, is) => {
    if (!isReadableAs(was.type, is.type)) return [`${at} no longer takes ${was.type}`];
    const narrowed = [
      ...CEILINGS.filter((limit) => is[limit] < (was[limit] ?? Infinity)),
      ...FLOORS.filter((limit) => is[limit] > (was[limit] ?? -Infinity)),
      ...['pattern', 'format'].filter((rule) => is[rule] && is[rule] !== was[rule]),
    ];
    return [
      ...narrowed.map((limit) => `${at} has a stricter ${limit}`),
      ...(valuesOf(is) ? lacking(valuesOf(was) ?? ['any value'], valuesOf(is)) : []).map(
        (value) => `${at} no longer takes ${value}`,
      ),
      ...lacking(is.required, was.required).map((name) => `${at}.${name} is now required`),
      ...inside(was, is, at, inRequest),
    ];
  });
}

/** All that was promised must still be given. New fields and new values of a list are no break. */
function inReply(before, after, at) {
  return eachFits(choicesOf(after), choicesOf(before), (is, was) => {
    if (!isReadableAs(is.type, was.type)) return [`${at} can now be ${is.type}`];
    return [
      ...(valuesOf(is) ? lacking(valuesOf(was), valuesOf(is)) : []).map((value) => `${at} has lost ${value}`),
      ...lacking(was.required, is.required)
        .filter((name) => is.properties?.[name])
        .map((name) => `${at}.${name} can now be absent`),
      ...inside(was, is, at, inReply),
    ];
  });
}

const parametersOf = ({ parameters = [] }) => ({
  type: 'object',
  properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
  required: parameters.filter(({ required }) => required).map(({ name }) => name),
});

const inContent = (was, is, at, compare) =>
  Object.entries(was?.content ?? {}).flatMap(([type, { schema }]) =>
    is?.content?.[type] ? compare(schema, is.content[type].schema, at) : `${at} is no longer ${type}`,
  );

function inOperation(was, is, at) {
  if (!is) return [`${at} is gone`];
  return [
    ...inRequest(parametersOf(was), parametersOf(is), `${at} parameters`),
    ...inContent(was.requestBody, is.requestBody, `${at} body`, inRequest),
    ...(is.requestBody?.required && !was.requestBody?.required ? [`${at} now needs a body`] : []),
    ...inContent(was.responses[200], is.responses[200], `${at} reply`, inReply),
  ];
}

/** Replaces each `$ref` with what it points to. */
const resolved = (document) =>
  JSON.parse(JSON.stringify(document), (_, value) =>
    typeof value?.$ref === 'string'
      ? value.$ref
          .split('/')
          .slice(1)
          .reduce((part, key) => part[key], document)
      : value,
  );

export function breakingChanges(saved, current) {
  const { paths } = resolved(current);
  return Object.entries(resolved(saved).paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, was]) =>
      inOperation(was, paths[path]?.[method], `${method.toUpperCase()} ${path}`),
    ),
  );
}
