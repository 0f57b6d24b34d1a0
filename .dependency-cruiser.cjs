const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const INDEX = '^gateway/modules/[^/]+/[^/]+/index\\.ts$';

/** Lowest first. */
const AREAS = require('./scripts/areas.json');
const modulesIn = (names) => `^(?:shared/modules|gateway/modules|console/features)/(?:${names.join('|')})/`;
const downwardOnly = AREAS.map((area, index) =>
  forbid(
    `${area}-imports-downward`,
    { path: modulesIn([area]) },
    {
      path: '^(shared/modules|gateway/modules|console/features)/',
      pathNot: modulesIn(AREAS.slice(0, index + 1)),
    },
  ),
);

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('imports-resolve', {}, { couldNotResolve: true }),
    forbid('shared-stands-alone', { path: '^shared/' }, { path: '^(streams|gateway|console)/' }),
    forbid('streams-use-only-shared', { path: '^streams/' }, { path: '^(gateway|console)/' }),
    forbid('console-never-imports-gateway', { path: '^console/' }, { path: '^gateway/' }),
    forbid('gateway-never-imports-console', { path: '^gateway/' }, { path: '^console/' }),
    forbid(
      'platform-knows-no-module',
      { path: '^gateway/platform/' },
      { path: '^gateway/(modules|workflows|reports|adapters|demo|cli)/' },
    ),
    forbid('ui-knows-no-feature', { path: '^console/(platform|ui)/' }, { path: '^console/(features|apps)/' }),
    ...downwardOnly,
    forbid('modules-lie-in-areas', {}, { path: '^(shared|gateway)/modules/', pathNot: modulesIn(AREAS) }),
    forbid(
      'modules-take-only-settings-from-the-catalogue',
      { path: modulesIn(AREAS) },
      { path: '^shared/catalogue/', pathNot: '/settings\\.ts$' },
    ),
    forbid(
      'modules-meet-through-index',
      { path: '^gateway/modules/([^/]+/[^/]+)/' },
      { path: '^gateway/modules/', pathNot: ['^gateway/modules/$1/', INDEX] },
    ),
    forbid(
      'modules-are-entered-through-index',
      { path: '^gateway/', pathNot: '^gateway/modules/' },
      { path: '^gateway/modules/', pathNot: INDEX },
    ),
    forbid(
      'modules-know-no-adapter',
      { path: '^gateway/modules/' },
      { path: '^gateway/(workflows|reports|adapters|demo|cli)/' },
    ),
    forbid(
      'gateway-ships-its-dependencies',
      { path: '^(shared|streams|gateway)/' },
      { dependencyTypes: ['npm-dev'], pathNot: '/@types/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '(\\.test\\.ts|vite\\.config\\.js)$' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['source', 'import', 'node', 'default'],
      extensions: ['.ts', '.tsx', '.js', '.d.ts'],
      mainFields: ['module', 'main'],
    },
  },
};
