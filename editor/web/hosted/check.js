// Plain old JavaScript, so that even a browser that cannot run the game can say so.
(function () {
  /** @param {string} text */
  function fail(text) {
    /** @type {HTMLElement} */ (document.getElementById("cover-title")).textContent = "The game cannot start";
    /** @type {HTMLElement} */ (document.getElementById("cover-text")).textContent = text;
  }
  var script = document.createElement("script");
  var canvas = document.createElement("canvas");
  var missing = [
    !window.WebSocket && "WebSockets",
    !(canvas.getContext && canvas.getContext("2d")) && "canvas drawing",
    !("noModule" in script && "replaceChildren" in script && window.PointerEvent) && "recent JavaScript",
  ].filter(Boolean);
  if (missing.length) {
    fail("This browser lacks " + missing.join(" and ") + ". Open the link in a current Firefox, Chrome or Safari.");
    return;
  }
  script.type = "module";
  script.src = "page/main.js";
  script.onerror = function () {
    fail("Part of the page did not load. Reload it, or ask the host whether the game is still on.");
  };
  document.head.appendChild(script);
})();
