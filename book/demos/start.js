// Starts each demonstration when it scrolls into view, so that no model is loaded for nothing.

/** @type {Record<string, (root: HTMLElement) => void>} */
const DEMOS = { explorer: gateExplorer, memory: memorySwitch, writer, input: inputMethod };

for (const root of document.querySelectorAll("div.rnnbook-demo")) {
  if (!(root instanceof HTMLElement)) continue;
  root.replaceChildren(); // the text for readers without JavaScript
  root.classList.add("live", "mathjax_ignore", "tex2jax_ignore");
  root.tabIndex = 0; // until it has controls, so that tabbing through the page does not pass it by
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    root.tabIndex = -1;
    DEMOS[root.dataset.demo ?? ""](root);
  });
  observer.observe(root);
}
