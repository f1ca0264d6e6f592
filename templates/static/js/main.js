// Every page's entry point. Figures come first; the rest loads once they are on their way.
import { adopt, goLive } from "./figure.js";

const figures = [...document.querySelectorAll("figure[data-figure]")].map(adopt);
const { connection } = /** @type {{ connection?: { saveData?: boolean } }} */ (navigator);

requestAnimationFrame(() =>
  setTimeout(() => {
    if (figures.length && !connection?.saveData) goLive();
    import("./page.js");
  })
);
