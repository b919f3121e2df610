export { sceneOperations } from './operations.js';
export { domainName, requireText, titleFrom, writeScene } from './write-scene.js';
