// What must happen in the browser: clicks on rendered templates, hovering, focus and the editors' colours.
const studio = {
  darkness: matchMedia("(prefers-color-scheme: dark)"),

  clicked(event, emit) {
    const target = event.target.closest("[data-act], a[href^='#decision-']");
    if (!target) return;
    event.preventDefault();
    const decision = () => ["why", Number(target.getAttribute("href").split("-")[1])];
    emit({ act: target.dataset.act ? JSON.parse(target.dataset.act) : decision() });
  },

  async adopt(id, name) {
    while (!getElement(id)?.editor) await new Promise((wake) => setTimeout(wake, 20));
    const colour = () => getElement(id)?.setTheme(studio.darkness.matches ? "githubDark" : "githubLight");
    studio.darkness.addEventListener("change", colour);
    colour();
    getElement(id).editor.contentDOM.ariaLabel = name;
    getElement(id).editor.scrollDOM.tabIndex = 0;
  },

  textOf: (id) => getElement(id).editor.state.doc.toString(),

  // A frame later, as the editor may be about to get a new text or to come into view.
  showLine: (id, number) => requestAnimationFrame(() => {
    const { editor, revealLine } = getElement(id) ?? {};
    // The page may have moved on within that frame.
    if (!editor) return;
    const line = editor.state.doc.line(Math.min(number, editor.state.doc.lines));
    if (!editor.hasFocus) editor.dispatch({ selection: { anchor: line.from } });
    revealLine(line.number);
  }),
};

addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  document.querySelector(".top .button")?.click();
});

addEventListener("DOMContentLoaded", () => {
  const tip = Object.assign(document.createElement("div"), { className: "tip", role: "tooltip", hidden: true });
  document.body.append(tip);
  const explain = ({ target }) => {
    const owner = target.closest?.(".marked-error, .marked-warning") ?? target.closest?.("[data-meaning]");
    tip.hidden = !owner?.dataset.meaning;
    if (tip.hidden) return;
    tip.textContent = owner.dataset.meaning;
    tip.style.left = 0;
    const { left, top, bottom } = owner.getBoundingClientRect();
    tip.style.left = `${Math.min(left, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${bottom + tip.offsetHeight + 8 < innerHeight ? bottom + 4 : top - tip.offsetHeight - 4}px`;
  };
  addEventListener("mouseover", explain);
  addEventListener("focusin", explain);
  for (const kind of ["keydown", "scroll"]) addEventListener(kind, () => (tip.hidden = true), true);

  // A template that is drawn anew loses the focus, which a keyboard's user would have to find again.
  addEventListener("focusin", ({ target }) => (studio.lastAct = target.dataset?.act ?? target.hash));
  new MutationObserver(() => {
    if (!studio.lastAct || document.activeElement.offsetParent) return;
    const visible = [...document.querySelectorAll("[data-act]")].filter((each) => each.offsetParent);
    const same = visible.find((each) => each.dataset.act === studio.lastAct);
    (same ?? document.querySelector(".views [aria-selected=true]"))?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
});
