/** A value for the element's `upload`. It uses XMLHttpRequest, since `fetch` does not tell the progress. */
export function upload(file, {signal, onProgress}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.addEventListener('progress', ({loaded, total}) => onProgress(loaded / total));
    request.addEventListener('loadend', () => {
      if (request.status === 201) resolve(new URL(request.getResponseHeader('location'), location.href).href);
      else reject(new Error(request.responseText || 'The upload was cut off.'));
    });
    signal.addEventListener('abort', () => request.abort());
    request.open('POST', '/upload/files');
    request.send(file);
  });
}
