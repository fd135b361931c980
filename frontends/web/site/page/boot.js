// Loads the page's modules, and says why if the page cannot start. This is a classic script, in
// old syntax, so that it runs in a browser or on a host where modules do not.

(function () {
  const site = JSON.parse(document.getElementById("site").textContent);
  const NEEDED = ["WebAssembly", "Worker", "DecompressionStream", "BroadcastChannel", "BigInt"];

  function fail(cause) {
    document.getElementById("loading").hidden = false;
    document.getElementById("loading").className = "failed";
    document.getElementById("loading-state").textContent = "The game could not start.";
    document.getElementById("loading-note").textContent = cause;
    document.getElementById("retry").hidden = false;
  }

  /** A browser does not say why a module failed, so ask the host for each. */
  function faultOf(name) {
    return fetch(name).then(
      function (response) {
        const type = response.headers.get("Content-Type") || "no type";
        if (!response.ok) return "The host answered " + response.status + " for " + name + ".";
        if (/(java|ecma)script/.test(type)) return "";
        return "The host serves " + name + " as " + type + ". It must be text/javascript.";
      },
      function () {
        return name + " could not be fetched. Are you online?";
      }
    );
  }

  function diagnose(cause) {
    const scripts = Object.keys(site.files).filter(RegExp.prototype.test, /\.js$/);
    const fallback = cause || "This browser cannot run the page's scripts. Try a newer one.";
    fail(fallback);
    Promise.all(scripts.map(faultOf)).then(function (faults) {
      fail(faults.find(Boolean) || fallback);
    });
  }

  /** Where no service worker sees to it, a cache may have served the page of an earlier build. */
  function reloadIfStale() {
    if (navigator.serviceWorker && navigator.serviceWorker.controller) return;
    fetch("site.json?fresh=" + Date.now(), { cache: "no-store" })
      .then(function (response) {
        return response.json();
      })
      .then(function (newest) {
        if (newest.version === site.version || sessionStorage.reloadedFor === newest.version) return;
        sessionStorage.reloadedFor = newest.version;
        location.reload();
      })
      .catch(console.warn);
  }

  function start() {
    const missing = NEEDED.filter(function (name) {
      return !(name in window);
    });
    if (location.protocol === "file:") {
      fail("A browser will not run it from a file. Put the folder on a web host.");
    } else if (missing.length) {
      fail("This browser has no " + missing.join(" or ") + ". Try a newer one.");
    } else {
      reloadIfStale();
      const script = document.createElement("script");
      script.type = "module";
      script.src = site.page + "/main.js";
      script.onerror = function () {
        diagnose("");
      };
      document.head.appendChild(script);
    }
  }

  addEventListener("error", function (event) {
    if (!document.getElementById("loading").hidden) diagnose(event.message);
  });
  addEventListener("startfailed", function (event) {
    diagnose(event.detail);
  });
  document.getElementById("no-script").remove();
  document.getElementById("retry").onclick = function () {
    location.reload();
  };
  start();
})();
