import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { defineConfig } from 'vite';

/** The server sends these to browsers that take gzip. */
const packAssets = {
  name: 'pack-assets',
  writeBundle({ dir }) {
    const assets = join(dir, 'assets');
    for (const name of readdirSync(assets).filter((file) => /\.(js|css)$/.test(file)))
      writeFileSync(join(assets, `${name}.gz`), gzipSync(readFileSync(join(assets, name))));
  },
};

export default defineConfig({
  plugins: [packAssets],
  build: {
    // The content security policy allows no data: address.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 900,
    license: { fileName: 'assets/licences.txt' },
    reportCompressedSize: false,
    cssTarget: ['chrome123', 'safari17.5', 'firefox120'],
    rolldownOptions: { checks: { pluginTimings: false, moduleLevelDirective: false } },
  },
});
