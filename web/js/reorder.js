// Dragging a list's rows by their grips, or moving them with the arrows.

export function watchGrips(link) {
  const gripOf = (event) => event.target.closest?.("[data-reorder]");
  const send = (grip, place) => link.send(...JSON.parse(grip.dataset.reorder), place);
  const rowsRound = (grip) => [...grip.closest("ol").children];
  // Where the arrows have sent a row that has yet to show there.
  let moving = null;

  document.addEventListener("keydown", (event) => {
    const [grip, step] = [gripOf(event), { ArrowUp: -1, ArrowDown: 1 }[event.key]];
    if (!grip || !step) return;
    event.preventDefault();
    const rows = rowsRound(grip);
    const from = moving?.grip === grip ? moving.place : rows.indexOf(grip.closest("li"));
    const move = (moving = { grip, place: Math.max(0, Math.min(rows.length - 1, from + step)) });
    send(grip, move.place);
    link.painted().then(() => (grip.focus(), moving === move && (moving = null)));
  });

  document.addEventListener("pointerdown", (press) => {
    const grip = gripOf(press);
    if (!grip || press.button !== 0) return;
    const [rows, row, panel] = [rowsRound(grip), grip.closest("li"), grip.closest("#details")];
    const from = rows.indexOf(row);
    const start = press.clientY + panel.scrollTop;
    const listening = new AbortController();
    const listen = (type, then) => grip.addEventListener(type, then, { signal: listening.signal });
    let to = from;
    grip.setPointerCapture(press.pointerId);
    row.classList.add("held");

    listen("pointermove", ({ clientY }) => {
      const { top, bottom } = panel.getBoundingClientRect();
      panel.scrollTop += (Math.max(0, clientY - bottom + 30) - Math.max(0, top + 30 - clientY)) / 3;
      const height = row.offsetHeight;
      const travelled = clientY + panel.scrollTop - start;
      const moved = Math.max(-from * height, Math.min((rows.length - 1 - from) * height, travelled));
      to = from + Math.round(moved / height);
      rows.forEach((other, i) => {
        const aside = (i >= to && i < from) - (i > from && i <= to);
        other.style.translate = `0 ${other === row ? moved : aside * height}px`;
      });
    });
    listen("touchmove", (event) => event.cancelable && event.preventDefault());
    listen("pointerup", () => to !== from && send(grip, to));
    listen("lostpointercapture", async () => {
      listening.abort();
      await link.painted();
      rows.forEach((other) => other.removeAttribute("style"));
      row.classList.remove("held");
    });
  });
}
