// Runs before the first paint, so that a chosen theme never flashes the other one.
document.documentElement.classList.add("scripted");
try {
  const theme = localStorage.getItem("theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is blocked: the system's theme stands.
}

// Browsers refuse modules from file://, so this classic script is the one that can say so.
if (location.protocol === "file:") {
  document.documentElement.classList.remove("scripted");
  addEventListener("DOMContentLoaded", () => {
    document.querySelector("[data-file-note]")?.removeAttribute("hidden");
    for (const link of document.querySelectorAll("a")) {
      if (link.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
    }
  });
}
