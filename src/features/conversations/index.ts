export { hasErrandShape } from './errand-shape.js';
export { awaitsTranscription, transcribeImage, transcribeMessage } from './images.js';
export { conversationOperations, messageOperations } from './operations.js';
export { isImage, type SentFile } from './sent-files.js';
export { turnOperations, turnRecord } from './turn-operations.js';
export { archiveBranch, type Branch, isBlank, type Said } from './turns.js';
export { isErrand, isHeartbeat, isNotice, keptIn, typedIn } from './typed-text.js';
