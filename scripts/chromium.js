import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

// Left on, the first six render Chromium's own toolbar for each window, at a second of CPU each. The flag replaces
// Playwright's list, so the rest repeat the entries that keep pages predictable and Chromium off the network.
const DISABLED_FEATURES = [
  'WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI InitialWebUI WebUIReloadButton',
  'PaintHolding AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades MediaRouter',
  'OptimizationHints NetworkTimeServiceQuerying PreconnectToSearch AimEnabled LensOverlay',
].flatMap((line) => line.split(' '));

export function findChromium() {
  const onPath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => NAMES.map((name) => path.join(folder, name)));
  return [...onPath, chromium.executablePath()].find((file) => fs.existsSync(file));
}

export function launchChromium() {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic', `--disable-features=${DISABLED_FEATURES.join()}`],
  });
}
