// A worker that beats for a hidden tab.
setInterval(() => postMessage(0), 250);
