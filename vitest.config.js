import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const conditions = ['source', 'node'];

// The gateway makes much short-lived garbage, which a larger nursery collects less often.
const execArgv = ['--max-semi-space-size=64'];

function project(name, test) {
  return {
    resolve: { conditions, alias: { '#console': fileURLToPath(new URL('console', import.meta.url)) } },
    ssr: { resolve: { conditions } },
    test: { name, testTimeout: 120_000, hookTimeout: 180_000, execArgv, ...test },
  };
}

// Each file has its own database and gateway, so a worker need not load the gateway's code again for each.
const onDatabase = { globalSetup: 'tests/support/global-setup.ts', isolate: false };

const LONG_FILES = /tests\/(simulation|access|concurrency)\/|every-route|unfinished-reads/;

/** With no earlier run to go by, Vitest takes small files for quick ones, and would end on one core with the longest. */
class LongFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => Number(LONG_FILES.test(moduleId));
    return (await super.sort(files)).sort(
      (one, other) => one.project.name.localeCompare(other.project.name) || isLong(other) - isLong(one),
    );
  }
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    sequence: { sequencer: LongFirst },
    projects: [
      project('unit', {
        include: ['{shared,streams,gateway,console}/**/*.test.ts', 'tests/reference/**/*.test.ts'],
        isolate: false,
      }),
      project('components', {
        include: ['tests/components/*.test.ts'],
        environment: 'happy-dom',
        setupFiles: 'tests/components/setup.ts',
        isolate: false,
      }),
      project('gateway', {
        ...onDatabase,
        include: [
          'tests/{access,api,architecture,compatibility,scenarios,concurrency,simulation}/**/*.test.ts',
        ],
      }),
      project('browser', {
        ...onDatabase,
        include: ['tests/e2e/**/*.test.ts'],
        expect: { poll: { timeout: 30_000 } },
      }),
    ],
  },
});
