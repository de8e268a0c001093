// Runs before the first paint, and before any module has loaded. Old browsers must parse it too.
(function () {
  var root = document.documentElement;
  var embedded = /[?&]embed(&|=|$)/.test(location.search);
  if (embedded) {
    root.dataset.embed = "";
    // The page's own policy allows sockets, for a live table. An embed never has one.
    var policy = document.createElement("meta");
    policy.httpEquiv = "Content-Security-Policy";
    policy.content = "connect-src 'self' blob:";
    document.head.appendChild(policy);
  }
  if (/^\?screen(&|$)/.test(location.search)) root.dataset.screen = "";
  if ("screen" in root.dataset || /^#(map|table|pair)=/.test(location.hash) || /[?&](scene=|handed)/.test(location.search)) {
    root.dataset.linked = "";
  }
  try {
    var theme = embedded ? null : localStorage.getItem("defilade:theme");
    if (theme) root.dataset.theme = theme;
  } catch (denied) {
    // The system's theme will do.
  }

  var starting = {};
  var ready = new Promise(function (resolve, reject) {
    starting.resolve = resolve;
    starting.reject = reject;
  });
  ready.catch(function () {});
  function early(name) {
    return function (first, second) {
      return ready.then(function () {
        return window.defilade[name](first, second);
      });
    };
  }
  starting.fail = function (error) {
    var words = document.getElementById("starting-words");
    document.body.dataset.state = "failed";
    words.setAttribute("role", "alert");
    words.textContent = "Defilade could not start. " + error.message;
    starting.reject(error);
  };
  window.defilade = { ready: ready, load: early("load"), scene: early("scene"), check: early("check") };
  window[Symbol.for("defilade.starting")] = starting;

  // A module that is missing, or that this browser cannot parse, would leave the bar there for ever.
  function onError(event) {
    if (starting.begun || !(event.error || event.target instanceof HTMLScriptElement)) return;
    var error = new Error("A part of the page is missing, or this browser is too old.");
    if (location.protocol === "file:") {
      error = new Error("This copy must be served. The single-file build runs from a disk.");
    }
    if (document.readyState !== "loading") return starting.fail(error);
    addEventListener("DOMContentLoaded", starting.fail.bind(null, error));
  }
  addEventListener("error", onError, true);
})();
