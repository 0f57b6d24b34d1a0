import fs from 'node:fs';
import { expect, it } from 'vitest';

it.each(['console', 'docs', 'gateway', 'shared', 'streams', 'tests'])(
  'no folder of %s holds more than 16 folders',
  (root) => {
    const parents = fs
      .readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ parentPath }) => parentPath);
    expect(parents.filter((parent) => parents.filter((each) => each === parent).length > 16)).toEqual([]);
  },
);
