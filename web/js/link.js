// Commands to Python, and frames back from it. Python works at most once in an animation frame.

// A drag that stands still this long gets the whole card.
const REST_MS = 150;
// After a command this long the browser gets a frame to itself, so that two pauses are not one.
const LONG_COMMAND_MS = 80;

export function createLink(paint) {
  let python;
  let effects;
  let scheduled = false;
  let move = null;
  let dragging = false;
  let resting;

  const perform = (asked) => asked.forEach(([name, ...rest]) => effects[name](...rest));

  function guarded(call) {
    try {
      return JSON.parse(call());
    } catch (error) {
      // Whatever went wrong, the scene is as it was, and the page should go on.
      console.error(error);
      const cause = String(error.message).trim().split("\n").at(-1);
      python.send(JSON.stringify(["release"]));
      python.send(JSON.stringify(["complain", `Something went wrong: ${cause}`]));
      return { error: cause, effects: [] };
    }
  }

  function paintNow() {
    scheduled = false;
    const hurried = dragging && move !== null;
    const command = move ? JSON.stringify(move) : "";
    move = null;
    clearTimeout(resting);
    const frame = guarded(() => python.frame(hurried, command));
    if (frame.error) return;
    paint(frame);
    perform(frame.effects);
    if (hurried) resting = setTimeout(wake, REST_MS);
    if (frame.again) wake();
  }

  function wake() {
    if (scheduled || document.body.dataset.state !== "ready") return;
    scheduled = true;
    requestAnimationFrame(() => scheduled && paintNow());
  }

  function answered(call) {
    const start = performance.now();
    const reply = guarded(call);
    perform(reply.effects);
    if (performance.now() - start > LONG_COMMAND_MS) requestAnimationFrame(wake);
    else wake();
    return reply;
  }

  function flush() {
    const last = move;
    move = null;
    if (last) answered(() => python.send(JSON.stringify(last)));
  }

  const sender = (byHost) => ({
    send(...command) {
      flush();
      return answered(() => python.send(JSON.stringify(command), byHost));
    },
    sendBytes(name, bytes, ...rest) {
      return answered(() => python.send_bytes(name, bytes, JSON.stringify(rest), byHost));
    },
  });

  return {
    ...sender(false),
    /** For what the page's address or a program asks, which the viewer's rights do not limit. */
    host: sender(true),
    wake,
    paintNow,
    connect(started, table) {
      python = started;
      effects = table;
    },
    /** Of several moves in one frame, only the last is sent. */
    sendLatest(...command) {
      dragging = command[0] === "move";
      move = command;
      wake();
    },
  };
}
