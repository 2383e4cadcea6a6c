// Has the browser keep the board. It will not over plain HTTP, or in some private windows; the page works without.

navigator.serviceWorker?.register("service-worker.js").catch(() => {});
