// Packs each classifier of data/classifiers/ into dist/classifiers/. It needs dist/.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { modelSchema, packModel } from '../dist/search/classifiers/model-file.js';

for (const file of readdirSync('data/classifiers')) {
  const stored = JSON.parse(gunzipSync(readFileSync(`data/classifiers/${file}`)));
  writeFileSync(`dist/classifiers/${basename(file, '.json.gz')}.bin`, packModel(modelSchema.parse(stored)));
}
