// Copies the fonts of PDFs out of their packages, under the names that `gateway/platform/files/pdf-fonts.ts` asks for.
import fs from 'node:fs';

const PACKAGES = 'node_modules/@expo-google-fonts';
const WEIGHTS = { regular: '400Regular', bold: '700Bold' };

fs.mkdirSync('dist/fonts', { recursive: true });
for (const family of fs.readdirSync(PACKAGES)) {
  fs.cpSync(`${PACKAGES}/${family}/LICENSE_FONT`, `dist/fonts/${family}.license`);
  for (const [weight, folder] of Object.entries(WEIGHTS)) {
    const from = `${PACKAGES}/${family}/${folder}`;
    const file = fs.readdirSync(from).find((name) => name.endsWith('.ttf'));
    fs.cpSync(`${from}/${file}`, `dist/fonts/${family}.${weight}.ttf`);
  }
}
