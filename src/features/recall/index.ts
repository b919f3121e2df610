export { calibrationOperations } from './calibration-operations.js';
export { deliveryInput, recallOperations, recordDelivery } from './operations.js';
