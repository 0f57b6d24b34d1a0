import { describe, expect, test } from 'vitest';
import { nameOf } from '#shared/contract/endpoint';
import { ENDPOINTS } from '#shared/contracts';
import { schemaFor } from '#shared/contract/reply';
import { describe as jsonSchemaOf, fieldsOf } from './samples';

/** A call with no other fields takes a step or gives a decision, and so holds no value that could be out of date. */
const OF_A_STEP = ['ids', 'reason', 'comment', 'previewId', 'proposalId', 'maxCost', 'approve'];

const EXCEPTIONS = {
  'a step in a status, which is refused from the wrong one': [
    'POST payment/bankfiles/{id}/delivery',
    'PUT application/supports/status/{id}',
    'PUT application/supports/owner/{id}',
    'PUT compliance/ifti/reports/lodge/{id}',
    'PUT compliance/ptr/reports/lodge/{id}',
    'PUT user/usercompanies/activate/{id}',
    'POST company/accountingconfigs/{currencyCode}/autoconnect',
    'POST company/accountingconfigs/{currencyCode}/connect',
  ],
  'it adds a message, and replaces nothing': [
    'POST application/supports/reply/{id}',
    'PUT compliance/enquiries/{id}',
  ],
  'it sets one value, which it names, whatever else has changed': [
    'PUT application/features',
    'PUT payment/restored/{id}',
    'PUT trade/conversions/batch',
    'PUT trade/orders/priorities',
    'PUT user/v2/userroles/batch',
  ],
  "a change of the caller's own sign-in, which takes a password or a code": [
    'POST tenant/users/changepassword',
    'POST tenant/users/forgotpassword',
    'POST tenant/v3/users/recoverycodes',
    'PUT tenant/users/emailcode',
    'PUT tenant/users/mfasetting',
  ],
  'it creates a record': ['POST tenant/connections'],
};

const fieldsIn = ({ body }) => (body ? Object.keys(jsonSchemaOf(body).properties ?? {}) : []);
const takesVersion = ({ body }) => body && JSON.stringify(jsonSchemaOf(body)).includes('"expectedVersion"');

const changesWhatExists = ({ method, params, summary }) =>
  ['PUT', 'PATCH'].includes(method) ||
  (method === 'POST' && (params || /^(Set|Change|Replace|Propose|Choose)\b/.test(summary)));

const EDITS = ENDPOINTS.filter(
  (endpoint) =>
    changesWhatExists(endpoint) &&
    !endpoint.uploads &&
    fieldsIn(endpoint).some((field) => !OF_A_STEP.includes(field)),
);

describe('the contracts', () => {
  test('every call that edits a record takes the version that was read', () => {
    const lacking = EDITS.filter((endpoint) => !takesVersion(endpoint)).map(nameOf);
    expect(lacking.sort()).toEqual(Object.values(EXCEPTIONS).flat().sort());
  });

  test('it is optional, since programs written for 0.1.0 send none', () => {
    const demanding = EDITS.filter(({ body }) => jsonSchemaOf(body).required?.includes('expectedVersion'));
    expect(demanding.map(nameOf)).toEqual([]);
  });

  test('its reply, or the read at its path, gives a version', () => {
    const gives = ({ reply }) => fieldsOf(schemaFor(reply, 'staff')).has('version');
    const readsAt = ({ path }) => ENDPOINTS.filter((other) => other.method === 'GET' && other.path === path);
    const silent = EDITS.filter(
      (endpoint) =>
        'expectedVersion' in (endpoint.body.shape ?? {}) && ![endpoint, ...readsAt(endpoint)].some(gives),
    );
    expect(silent.map(nameOf)).toEqual([]);
  });

  test('the console can tell each body that takes one by its shape', () => {
    const hidden = ENDPOINTS.filter(
      (endpoint) => fieldsIn(endpoint).includes('expectedVersion') && !endpoint.body.shape,
    );
    expect(hidden.map(nameOf)).toEqual([]);
  });
});
