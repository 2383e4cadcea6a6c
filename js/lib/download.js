// A file from the web.

/** Not `compileStreaming`, which needs a content type that some hosts do not give. @param {string | URL} address */
export async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} cannot be loaded: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
