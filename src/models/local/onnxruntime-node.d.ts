// This release of the package lacks its declaration files. It exports what onnxruntime-common does.
declare module 'onnxruntime-node' {
  export * from 'onnxruntime-common';
}
