export { exportName, zipVault } from './export.js';
export { Importer } from './importer.js';
export { transferOperations } from './operations.js';
