// Between a figure's form and its values. Every value is a string, or a list or mapping of them.

/** @typedef {Record<string, unknown>} Values */
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/**
 * @param {unknown} target
 * @returns {target is Control}
 */
export function isControl(target) {
  return target instanceof HTMLElement && target.matches(":is(input, textarea, select)[name]");
}

/** @param {Control} control */
function isBox(control) {
  return control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type);
}

/**
 * The value of the parameter that a control is named after.
 * @param {Control} control
 */
export function valueOf(control) {
  if (control.hasAttribute("data-list")) {
    return [...control.form?.elements ?? []].filter(isControl)
      .filter((other) => other.name === control.name && (!isBox(other) || other.matches(":checked")))
      .map((other) => other.value);
  }
  if (control.type === "checkbox") return control.matches(":checked") ? "yes" : "no";
  return control.value;
}

/**
 * The controls that the reader changed before any script was listening.
 * @param {HTMLFormElement} form
 */
export function editedControls(form) {
  return [...form.elements].filter(isControl).filter((control) => {
    if (control instanceof HTMLSelectElement) return control.selectedOptions[0]?.defaultSelected === false;
    if (control instanceof HTMLInputElement && isBox(control)) {
      return control.checked !== control.defaultChecked && (control.checked || control.type === "checkbox");
    }
    return control.value !== control.defaultValue;
  });
}
