export { sceneOperations } from './operations.js';
export { writeScene } from './write-scene.js';
