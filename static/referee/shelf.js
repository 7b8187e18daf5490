/** Lists that outlast the page, on this device. */

/** Where the browser refuses storage, they last as long as the page. @type {Map<string, any[]>} */
const unstored = new Map();

/** @param {string} key @returns {any[]} */
export function load(key) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(`referee:${key}`) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {string} key @param {(items: any[]) => any[]} change */
export function update(key, change) {
  const items = change(load(key));
  try {
    localStorage.setItem(`referee:${key}`, JSON.stringify(items));
    unstored.delete(key);
  } catch {
    unstored.set(key, items);
  }
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => void} act */
export function button(label, act) {
  const made = element("button", "button", label);
  made.addEventListener("click", act);
  return made;
}
