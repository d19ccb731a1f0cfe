// Loads the book's own models, each on first use. They are scripts so that file:// works.

const DEMOS_URL = /** @type {HTMLScriptElement} */ (document.currentScript).src;
/** Where a model's script leaves its bytes, in base64. @type {Map<string, string>} */
const arrivedModels = new Map();
/** @type {Map<string, Promise<Model>>} */
const requestedModels = new Map();

/** @param {string} name */
function loadShipped(name) {
  const model = requestedModels.get(name) ?? requestModel(name);
  requestedModels.set(name, model);
  return model;
}

/** @param {string} name */
async function requestModel(name) {
  const script = document.createElement("script");
  script.src = new URL(`models/${name}.js`, DEMOS_URL).href;
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => {
      requestedModels.delete(name);
      reject(new InputError("The model could not be loaded. Change any control to try again."));
    };
    document.head.append(script);
  });
  const binary = atob(arrivedModels.get(name) ?? "");
  arrivedModels.delete(name);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return parseModel(bytes.buffer);
}
