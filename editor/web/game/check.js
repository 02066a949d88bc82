// Plain old JavaScript, so that even a browser that cannot run the game can say so.
(function () {
  var missing =
    (typeof WebAssembly !== "object" && "WebAssembly, which this browser lacks or has turned off") ||
    (!window.DecompressionStream && "a newer browser");
  if (!missing) return;
  /** @type {HTMLElement} */ (document.getElementById("cover")).setAttribute("data-unsupported", "");
  /** @type {HTMLElement} */ (document.getElementById("cover-text")).textContent =
    "This game needs " + missing + ". Open it in a current Firefox, Chrome or Safari.";
})();
