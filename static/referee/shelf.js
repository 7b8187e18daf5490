/** Lists that outlast the page, on this device. */

/** @param {string} key @returns {any[]} */
export function load(key) {
  return JSON.parse(localStorage.getItem(`referee:${key}`) ?? "[]");
}

/** @param {string} key @param {(items: any[]) => any[]} change */
export function update(key, change) {
  localStorage.setItem(`referee:${key}`, JSON.stringify(change(load(key))));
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
