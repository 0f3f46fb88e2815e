// Says why the page could not start. It is written for browsers too old to read the other scripts.
(function () {
  function stop(id) {
    var hasStarted = document.getElementById("language").options.length > 0;
    if (!hasStarted && !document.body.className) document.body.className = id;
  }

  if (!window.DecompressionStream || !window.WebAssembly) {
    document.body.className = "old-browser";
  }
  addEventListener(
    "error",
    function (event) {
      if (event.error instanceof SyntaxError) stop("old-browser");
      else if (event.error || event.target.tagName === "SCRIPT") stop("no-download");
    },
    true,
  );
})();
