export { todoOperations } from './operations.js';
export { isDue, isOpen, type Todo, todosOf } from './todos.js';
